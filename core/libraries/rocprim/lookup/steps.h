/* The steps of rocPRIM's trail, and the details that they carry. */
#ifndef TDB_ROCPRIM_LOOKUP_STEPS_H
#define TDB_ROCPRIM_LOOKUP_STEPS_H

#include "store/table.h"
#include "support/text.h"

enum {
    TDB_ROCPRIM_NEWEST,
    TDB_ROCPRIM_NEWEST_OF_LAYOUT,
    TDB_ROCPRIM_RESPELLED,    /* about the arch */
    TDB_ROCPRIM_UNKNOWN_ARCH, /* about the arch */
    TDB_ROCPRIM_DEVICE,
    TDB_ROCPRIM_CANDIDATE,
    TDB_ROCPRIM_NO_TARGET,
    TDB_ROCPRIM_FORWARDED,
    TDB_ROCPRIM_NO_ROWS,
    TDB_ROCPRIM_ONE_TYPE, /* about the algorithm */
    TDB_ROCPRIM_BUCKET,
    TDB_ROCPRIM_NO_BUCKET, /* about the table */
    TDB_ROCPRIM_FILLED,    /* about the config */
    TDB_ROCPRIM_FORMULA,
    TDB_ROCPRIM_TOO_LARGE,
    TDB_ROCPRIM_OTHER_FORMULA, /* about the algorithm */
    TDB_ROCPRIM_STEP_COUNT,
};

/* The device as rocPRIM sees it. */
typedef struct {
    tdb_text generation;
    const char *arch, *gpu;
    bool has_product;
} tdb_seen_device_step;

typedef struct {
    const tdb_table_info *table;
    const char *arch, *gpu; /* the device's */
    bool takes_over;
} tdb_target_step;

typedef struct {
    const char *from, *to;
} tdb_forwarded_step;

typedef struct {
    const char *algorithm, *arch;
} tdb_no_rows_step;

typedef struct {
    const tdb_table *table;
    uint32_t row;
} tdb_bucket_step;

/* Of TDB_ROCPRIM_FORMULA and TDB_ROCPRIM_TOO_LARGE. */
typedef struct {
    uint32_t item_bytes;
    uint32_t block_size, items_per_thread;
    uint32_t step_bytes; /* the size of item up to which a thread takes the most */
} tdb_formula_step;

#endif
