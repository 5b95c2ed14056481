/* Makes AITER's keys of problems. */
#include "libraries/aiter/lookup/key.h"

#include <stdio.h>

#include "model/operations/moe.h"
#include "support/hash.h"

#define COLUMN(name) ((uint32_t)1 << TDB_AITER_##name)
#define SIZES (COLUMN(M) | COLUMN(N) | COLUMN(K))

static const struct {
    const char *name;
    uint32_t columns;
} families[TDB_AITER_FAMILY_COUNT] = {
    {"bf16", SIZES | COLUMN(BIAS) | COLUMN(DTYPE) | COLUMN(OUTDTYPE) | COLUMN(SCALE_AB) |
                 COLUMN(BPRESHUFFLE)},
    {"a8w8", SIZES | COLUMN(Q_DTYPE_W)},
    {"a8w8_bpreshuffle", SIZES | COLUMN(Q_DTYPE_W)},
    {"a8w8_blockscale", SIZES},
    {"a8w8_blockscale_bpreshuffle", SIZES},
    {"a4w4", SIZES},
    {"a8w8_batched", SIZES | COLUMN(B)},
    {"bf16_batched", SIZES | COLUMN(B)},
    {"fmoe", COLUMN(TOKEN) | COLUMN(MODEL_DIM) | COLUMN(INTER_DIM) | COLUMN(EXPERT) | COLUMN(TOPK) |
                 COLUMN(ACT_TYPE) | COLUMN(DTYPE) | COLUMN(Q_DTYPE_A) | COLUMN(Q_DTYPE_W) |
                 COLUMN(Q_TYPE) | COLUMN(USE_G1U1) | COLUMN(DOWEIGHT)},
};

const char *tdb_aiter_family_name(tdb_aiter_family family) {
    return families[family].name;
}

tdb_aiter_family tdb_aiter_family_named(const char *name) {
    tdb_aiter_family family = 0;
    while (family < TDB_AITER_FAMILY_COUNT &&
           !tdb_text_names(tdb_text_of(name), families[family].name)) {
        family++;
    }
    return family;
}

bool tdb_aiter_has_column(tdb_aiter_family family, tdb_aiter_column column) {
    return (families[family].columns >> column & 1) != 0;
}

static tdb_aiter_column kind_column(tdb_aiter_family family) {
    return family == TDB_AITER_FMOE ? TDB_AITER_ACT_TYPE : TDB_AITER_Q_DTYPE_W;
}

uint64_t tdb_aiter_stem(const tdb_aiter_key *key) {
    int64_t values[TDB_AITER_COLUMN_COUNT];
    size_t count = 0;
    for (tdb_aiter_column column = 0; column < TDB_AITER_COLUMN_COUNT; column++) {
        if (tdb_aiter_has_column(key->family, column) && column != kind_column(key->family) &&
            column != tdb_aiter_size_column(key->family)) {
            values[count++] = key->values[column];
        }
    }
    return tdb_hash(values, count * sizeof *values);
}

uint16_t tdb_aiter_kind(const tdb_aiter_key *key) {
    const tdb_aiter_column column = kind_column(key->family);
    return tdb_aiter_has_column(key->family, column) ? (uint16_t)key->values[column] : 0;
}

/* Products with one scale for each tensor go through the function for bf16. */
tdb_aiter_family tdb_aiter_family_of(const tdb_problem *problem) {
    if (problem->operation == TDB_MOE) {
        return TDB_AITER_FMOE;
    }
    const tdb_blas *blas = &problem->gemm.blas;
    const bool has_8_bits = tdb_type_bits(problem->type) == 8;
    if (problem->gemm.g > 1) {
        return has_8_bits ? TDB_AITER_A8W8_BATCHED : TDB_AITER_BF16_BATCHED;
    }
    if (problem->type == TDB_FP4) {
        return TDB_AITER_A4W4;
    }
    if (!has_8_bits || blas->scale_a == TDB_SCALE_SCALAR) {
        return TDB_AITER_BF16;
    }
    if (problem->gemm.scaled || blas->scale_b == TDB_SCALE_BLOCK) {
        return blas->swizzle_b ? TDB_AITER_BLOCKSCALE_BPRESHUFFLE : TDB_AITER_BLOCKSCALE;
    }
    return blas->swizzle_b ? TDB_AITER_A8W8_BPRESHUFFLE : TDB_AITER_A8W8;
}

int64_t tdb_power_of_two_above(int64_t size) {
    int64_t power = 1;
    while (power < size && power <= TDB_MAX_SIZE) {
        power *= 2;
    }
    return power;
}

int64_t tdb_aiter_round_tokens(int64_t tokens) {
    if (tokens < 32768) {
        return tdb_power_of_two_above(tokens);
    }
    return tokens < 131072 ? 32768 : 131072;
}

static int64_t quantisation_of(const tdb_problem *problem) {
    const int64_t given = problem->named[TDB_MOE_QUANT];
    if (given == TDB_QUANT_128X128 ||
        (given == TDB_QUANT_NONE && problem->named[TDB_MOE_BLOCK_N] == 128)) {
        return TDB_QUANT_1X128;
    }
    if (given == TDB_QUANT_NONE && tdb_problem_type_b(problem) == TDB_FP4) {
        return TDB_QUANT_1X32;
    }
    return given == TDB_QUANT_NONE && tdb_type_bits(problem->type) == 8 ? TDB_QUANT_TENSOR : given;
}

static tdb_status take_moe(const tdb_problem *problem, int64_t *values, tdb_error *error) {
    const int64_t *named = problem->named;
    values[TDB_AITER_TOKEN] = tdb_aiter_round_tokens(named[TDB_MOE_TOKENS]);
    values[TDB_AITER_MODEL_DIM] = named[TDB_MOE_HIDDEN];
    values[TDB_AITER_INTER_DIM] = named[TDB_MOE_INTER];
    values[TDB_AITER_EXPERT] = named[TDB_MOE_EXPERTS];
    values[TDB_AITER_TOPK] = named[TDB_MOE_TOPK] - named[TDB_MOE_EXPERT_MASK];
    values[TDB_AITER_ACT_TYPE] = named[TDB_MOE_ACTIVATION];
    values[TDB_AITER_Q_DTYPE_A] = values[TDB_AITER_DTYPE];
    values[TDB_AITER_DTYPE] = values[TDB_AITER_OUTDTYPE];
    values[TDB_AITER_Q_TYPE] = quantisation_of(problem);
    values[TDB_AITER_USE_G1U1] = named[TDB_MOE_GATED];
    values[TDB_AITER_DOWEIGHT] = named[TDB_MOE_WEIGHT_FIRST];
    return named[TDB_MOE_HIDDEN] > 0 && values[TDB_AITER_TOPK] > 0
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_USAGE,
                          "AITER's key has the hidden size and the experts for each token. Add "
                          "them, as in hidden=7168 topk=8, or ask an engine with --library");
}

static void take_gemm(const tdb_gemm *gemm, int64_t *values) {
    values[TDB_AITER_B] = gemm->g;
    values[TDB_AITER_M] = gemm->m;
    values[TDB_AITER_N] = gemm->n;
    values[TDB_AITER_K] = gemm->k;
    values[TDB_AITER_BIAS] = gemm->blas.bias != TDB_TYPE_UNSET;
    values[TDB_AITER_SCALE_AB] = (gemm->blas.scale_a | gemm->blas.scale_b) != TDB_SCALE_NONE;
    values[TDB_AITER_BPRESHUFFLE] = gemm->blas.swizzle_b;
}

tdb_status tdb_aiter_make_key(tdb_aiter_family family, const tdb_problem *problem,
                              const tdb_device *device, tdb_aiter_key *key, tdb_error *error) {
    *key = (tdb_aiter_key){.family = family};
    key->values[TDB_AITER_DTYPE] = tdb_type_on(problem->type, device);
    key->values[TDB_AITER_OUTDTYPE] = tdb_type_on(tdb_problem_type_out(problem), device);
    key->values[TDB_AITER_Q_DTYPE_W] = tdb_type_on(tdb_problem_type_b(problem), device);
    if ((family == TDB_AITER_FMOE) != (problem->operation == TDB_MOE)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "AITER's family %s takes no %s",
                        families[family].name, tdb_problem_operation_name(problem));
    }
    if (family == TDB_AITER_FMOE) {
        return take_moe(problem, key->values, error);
    }
    take_gemm(&problem->gemm, key->values);
    return TDB_OK;
}

tdb_keyed_tables tdb_aiter_tables(const tdb_keyed_tables *all, const char *arch,
                                  tdb_aiter_family family) {
    char name[96];
    snprintf(name, sizeof name, "%s_%s", arch, families[family].name);
    return tdb_keyed_named(*all, name);
}

const tdb_keyed_table *tdb_aiter_find_replacement(const tdb_keyed_tables *all,
                                                  tdb_aiter_family family) {
    for (const tdb_keyed_table *table = all->items; table < all->items + all->count; table++) {
        if ((table->flags & TDB_AITER_REPLACES) != 0 &&
            tdb_same(tdb_keyed_info(table)->variant, families[family].name)) {
            return table;
        }
    }
    return NULL;
}
