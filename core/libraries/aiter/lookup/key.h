/* AITER's families of kernels, and the key under which each has a problem. */
#ifndef TDB_AITER_LOOKUP_KEY_H
#define TDB_AITER_LOOKUP_KEY_H

#include "libraries/keyed/lookup/table.h"

typedef enum {
    TDB_AITER_BF16,
    TDB_AITER_A8W8,
    TDB_AITER_A8W8_BPRESHUFFLE,
    TDB_AITER_BLOCKSCALE,
    TDB_AITER_BLOCKSCALE_BPRESHUFFLE,
    TDB_AITER_A4W4,
    TDB_AITER_A8W8_BATCHED,
    TDB_AITER_BF16_BATCHED,
    TDB_AITER_FMOE,
    TDB_AITER_FAMILY_COUNT,
} tdb_aiter_family;

/* The columns of keys. Every family has its own in this order. Stems depend on it. */
typedef enum {
    TDB_AITER_B,
    TDB_AITER_M,
    TDB_AITER_N,
    TDB_AITER_K,
    TDB_AITER_TOKEN,
    TDB_AITER_MODEL_DIM,
    TDB_AITER_INTER_DIM,
    TDB_AITER_EXPERT,
    TDB_AITER_TOPK,
    TDB_AITER_ACT_TYPE, /* as a moe's `activation` */
    TDB_AITER_BIAS,
    TDB_AITER_DTYPE, /* a tdb_type, like the next three */
    TDB_AITER_OUTDTYPE,
    TDB_AITER_Q_DTYPE_A,
    TDB_AITER_Q_DTYPE_W,
    TDB_AITER_Q_TYPE, /* as a moe's `quant` */
    TDB_AITER_SCALE_AB,
    TDB_AITER_BPRESHUFFLE,
    TDB_AITER_USE_G1U1,
    TDB_AITER_DOWEIGHT,
    TDB_AITER_COLUMN_COUNT,
} tdb_aiter_column;

typedef struct {
    tdb_aiter_family family;
    int64_t values[TDB_AITER_COLUMN_COUNT]; /* only those of the family's columns count */
} tdb_aiter_key;

/* A table's variant is its family's name, and this is its one flag. */
enum {
    TDB_AITER_REPLACES = 1 /* a variable names its file, so the family's other files do not count */
};

/* A row's kind is its weights' type, or for a MoE its activation, and these. */
enum {
    TDB_AITER_KIND_VALUE = 0xFF,
    TDB_AITER_IS_DROPPED = 0x100, /* as AITER loads it, or no call has its key */
    TDB_AITER_IS_TAGGED = 0x200,
};

const char *tdb_aiter_family_name(tdb_aiter_family family);

/* TDB_AITER_FAMILY_COUNT for an unknown name. */
tdb_aiter_family tdb_aiter_family_named(const char *name);

bool tdb_aiter_has_column(tdb_aiter_family family, tdb_aiter_column column);

static inline tdb_aiter_column tdb_aiter_size_column(tdb_aiter_family family) {
    return family == TDB_AITER_FMOE ? TDB_AITER_TOKEN : TDB_AITER_M;
}

static inline int64_t tdb_aiter_size(const tdb_aiter_key *key) {
    return key->values[tdb_aiter_size_column(key->family)];
}

/* Of all columns but the size and the one that is the row's kind, which some lookups ignore. */
uint64_t tdb_aiter_stem(const tdb_aiter_key *key);
uint16_t tdb_aiter_kind(const tdb_aiter_key *key);

/* The family whose function takes such a call. */
tdb_aiter_family tdb_aiter_family_of(const tdb_problem *problem);

/* A MoE's key has its count of tokens rounded. */
tdb_status tdb_aiter_make_key(tdb_aiter_family family, const tdb_problem *problem,
                              const tdb_device *device, tdb_aiter_key *key, tdb_error *error);

/* The files of a family's table for an arch, with any CU count. */
tdb_keyed_tables tdb_aiter_tables(const tdb_keyed_tables *all, const char *arch,
                                  tdb_aiter_family family);

/* The first file of the family that a variable names, or NULL. */
const tdb_keyed_table *tdb_aiter_find_replacement(const tdb_keyed_tables *all,
                                                  tdb_aiter_family family);

int64_t tdb_power_of_two_above(int64_t size);
int64_t tdb_aiter_round_tokens(int64_t tokens);

#endif
