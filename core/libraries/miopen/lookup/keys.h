/* The two keys under which MIOpen has a convolution. They speak of `in` and `out` as the data
 * flows, so for a gradient `in` is the convolution's result. */
#ifndef TDB_MIOPEN_LOOKUP_KEYS_H
#define TDB_MIOPEN_LOOKUP_KEYS_H

#include "libraries/keyed/lookup/table.h"

#define TDB_MIOPEN_KEY_SIZE 512

enum {
    TDB_MIOPEN_IN,
    TDB_MIOPEN_FILTER,
    TDB_MIOPEN_OUT,
    TDB_MIOPEN_TENSORS,
    TDB_MIOPEN_AXES = 3, /* depth, height and width */
};

typedef struct {
    int64_t count; /* the batch, or a filter's output channels */
    int64_t channels;
    int64_t sizes[TDB_MIOPEN_AXES];
    tdb_type type;
    char layout[8];
} tdb_miopen_tensor;

typedef struct {
    bool has_depth;
    tdb_miopen_tensor tensors[TDB_MIOPEN_TENSORS];
    int64_t pads[TDB_MIOPEN_AXES], strides[TDB_MIOPEN_AXES], dilations[TDB_MIOPEN_AXES];
    int64_t groups;
    tdb_direction direction;
} tdb_miopen_conv;

/* NULL for a type that it lacks. */
const char *tdb_miopen_type_name(tdb_type type);

/* "NHWC", of a problem's layout. */
void tdb_miopen_name_layout(const char *layout, bool has_depth, char name[8]);

/* False for a problem that MIOpen cannot be given. */
bool tdb_miopen_describe(const tdb_problem *problem, tdb_miopen_conv *conv);

void tdb_miopen_write_find_key(const tdb_miopen_conv *conv, char key[TDB_MIOPEN_KEY_SIZE]);
void tdb_miopen_write_perf_key(const tdb_miopen_conv *conv, char key[TDB_MIOPEN_KEY_SIZE]);

/* Gives a row the stem and size of a key, whose size is its batch. */
void tdb_miopen_place_key(tdb_text key, bool is_perf, tdb_keyed_row *row);

#endif
