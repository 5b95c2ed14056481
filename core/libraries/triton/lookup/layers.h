/* vLLM and SGLang keep their Triton configs alike: a JSON file for each layer and GPU, whose name
 * is the key, with an entry for some counts of tokens. */
#ifndef TDB_TRITON_LOOKUP_LAYERS_H
#define TDB_TRITON_LOOKUP_LAYERS_H

#include "libraries/keyed/lookup/table.h"

#define TDB_TRITON_NAME_SIZE 256

/* What a file's name says, and a count of tokens. */
typedef struct {
    bool is_moe; /* else a GEMM with scales for blocks */
    int64_t tokens;
    int64_t experts, n, k; /* a MoE has no k, and a GEMM no experts */
    char device[64];
    char type[24]; /* "fp8_w8a8"; empty for none */
    int64_t block_n, block_k;
    bool is_by_channel;
    bool is_down; /* the second product of a MoE */
} tdb_triton_layer;

/* A table's name is its file's, its product the device in that, and this its one flag. */
enum {
    TDB_TRITON_IS_FATAL = 1 /* its loader fails */
};

typedef struct {
    const char *name;
    const char *title;
    const char *block_separator;
    bool has_layer_kinds;    /* a name may say per_channel_quant and _down */
    int64_t columns_of_int4; /* of the intermediate size, for each that a name counts */
    /* The dtype in a name, which may be empty. NULL when no file is for such a problem. */
    const char *(*spell_type)(const tdb_problem *problem);
    /* Turns the driver's name of the GPU into the one in a file's name. */
    void (*spell_device)(tdb_triton_layer *layer);
    /* The name that it gives a product whatever the driver says, or NULL. May be NULL itself. */
    const char *(*name_product)(const char *product);
    /* Of the files with one name, which are at least one. `answer` may be NULL. */
    const tdb_keyed_table *(*choose_file)(tdb_keyed_tables files, const tdb_query *query,
                                          tdb_answer *answer);
    /* What happens to an entry once it is loaded. */
    void (*adjust)(const tdb_triton_layer *layer, tdb_answer *answer);
    void (*take_default)(const tdb_triton_layer *layer, bool is_deterministic, tdb_answer *answer);
    const char *deterministic_option; /* beside --deterministic; may be NULL */
} tdb_engine;

/* The dtype that both engines have for a MoE's types; NULL for any other. */
const char *tdb_triton_spell_type(const tdb_problem *problem);

typedef enum {
    TDB_NAME_IS_GIVEN,
    TDB_NAME_IS_OF_PCI_ID,
    TDB_NAME_IS_GUESSED,
} tdb_name_source;

tdb_name_source tdb_triton_name_device(const tdb_engine *engine, const tdb_device *device,
                                       tdb_triton_layer *layer);

/* Leaves the device empty. False when no file is for such a problem. */
bool tdb_triton_make_layer(const tdb_engine *engine, const tdb_problem *problem,
                           tdb_triton_layer *layer);

void tdb_triton_name_file(const tdb_engine *engine, const tdb_triton_layer *layer,
                          char name[TDB_TRITON_NAME_SIZE]);

/* The same for any device, and however the name is spelled. */
uint64_t tdb_triton_stem(const tdb_triton_layer *layer);

#endif
