/* The formulas that choose each family's kernel on a miss. */
#include "libraries/aiter/lookup/defaults.h"

#include <inttypes.h>

#include "libraries/aiter/lookup/steps.h"
#include "libraries/keyed/lookup/answering.h"
#include "model/operations/moe.h"

static bool is_skinny(tdb_gemm_shape shape, int64_t cus) {
    if (shape.k % 8 != 0) {
        return false;
    }
    if (shape.m == 1 && shape.n <= 2 * cus && shape.k <= 9216) {
        return true;
    }
    return shape.n <= cus &&
           ((shape.m <= 4 && shape.k <= 9216) || (shape.m <= 8 && shape.k <= 5120) ||
            (shape.m <= 16 && shape.k <= 256));
}

/* NULL where it fails. */
static const char *choose_back_end(const int64_t *values, tdb_gemm_shape shape, const char *arch,
                                   int64_t cus) {
    const int64_t type = values[TDB_AITER_DTYPE];
    const int64_t result = values[TDB_AITER_OUTDTYPE];
    if (values[TDB_AITER_BPRESHUFFLE]) {
        const bool has_assembly = type == TDB_BF16 && (result == TDB_BF16 || result == TDB_F32) &&
                                  shape.n % 64 == 0 && shape.k % 64 == 0;
        if (tdb_same(arch, "gfx942")) {
            return "hipblaslt";
        }
        return has_assembly ? "asm" : NULL;
    }
    const bool has_16_bits = type == TDB_F16 || type == TDB_BF16;
    if (has_16_bits && tdb_text_names(tdb_text_of(arch), "gfx90a gfx942 gfx950") &&
        is_skinny(shape, cus)) {
        return "skinny";
    }
    return has_16_bits && !values[TDB_AITER_SCALE_AB] && tdb_same(arch, "gfx1250") ? "triton"
                                                                                   : "torch";
}

static const char *choose_a8w8_for_few_rows(tdb_gemm_shape shape) {
    if (shape.k < 2048) {
        return shape.n < 2048 ? "64x16x16x128_interwave_v2" : "128x16x32x128_intrawave_v2";
    }
    if (shape.n < 2048) {
        return "128x32x16x128_interwave_v2";
    }
    return shape.n > 2048 && shape.k > 2048 ? "64x16x16x256_intrawave_v1"
                                            : "64x16x16x128_interwave_v2";
}

static const char *choose_a8w8(tdb_gemm_shape shape) {
    if (shape.k < 512) {
        return "256x256x128x64_interwave_v1";
    }
    if (shape.m < 64) {
        return choose_a8w8_for_few_rows(shape);
    }
    if (shape.k < 1024) {
        return "256x128x128x128_interwave_v1";
    }
    if (shape.m < 1024) {
        return "256x128x128x128_intrawave_v3";
    }
    return shape.n >= 1024 ? "256x256x128x64_interwave_v1" : "256x224x256x128_intrawave_v3";
}

/* NULL where it fails. */
static const char *choose_preshuffled(tdb_gemm_shape shape) {
    if (shape.k >= 1536 && shape.m < 256 && shape.k % 512 == 0) {
        return shape.n < 1536 ? "128x16x32x512_intrawave_v1" : "256x16x64x512_intrawave_v1";
    }
    if (shape.k >= 1536) {
        return shape.n < 1536 || shape.n % 128 != 0 ? "256x128x64x128_intrawave_v3"
                                                    : "256x128x128x128_intrawave_v3";
    }
    if (shape.k < 192 || (shape.k < 512 && shape.k % 64 != 0)) {
        return NULL;
    }
    if (shape.m > 256) {
        return "256x128x128x64_intrawave_v3";
    }
    if (shape.k >= 512) {
        return shape.m < 64 ? "128x16x32x128_intrawave_v1" : "256x128x64x128_intrawave_v3";
    }
    return shape.m < 128 ? "128x16x256x64_intrawave_v1" : "256x32x256x64_intrawave_v1";
}

static bool is_listed_on_gfx942(const int64_t *values) {
    const int64_t activation = values[TDB_AITER_ACT_TYPE];
    const int64_t quantisation = values[TDB_AITER_Q_TYPE];
    const int64_t type = values[TDB_AITER_Q_DTYPE_A];
    const bool is_gated = values[TDB_AITER_USE_G1U1];
    if (values[TDB_AITER_DOWEIGHT]) {
        return false;
    }
    if (quantisation == TDB_QUANT_NONE) {
        return activation == TDB_MOE_SILU && !is_gated && (type == TDB_BF16 || type == TDB_F16) &&
               values[TDB_AITER_DTYPE] == type && values[TDB_AITER_Q_DTYPE_W] == type;
    }
    const bool is_gated_fp8 = is_gated && type == TDB_FP8_FNUZ;
    if (values[TDB_AITER_DTYPE] != TDB_BF16 || activation > TDB_MOE_GELU) {
        return false;
    }
    if (values[TDB_AITER_Q_DTYPE_W] != type) {
        return is_gated_fp8 && values[TDB_AITER_Q_DTYPE_W] == TDB_I4 &&
               activation == TDB_MOE_GELU && quantisation == TDB_QUANT_TOKEN;
    }
    return quantisation == TDB_QUANT_TOKEN
               ? type == TDB_I8 || is_gated_fp8
               : quantisation == TDB_QUANT_1X128 && activation == TDB_MOE_SILU && is_gated_fp8;
}

static bool is_listed_on_gfx950(const int64_t *values) {
    const int64_t type = values[TDB_AITER_Q_DTYPE_A];
    const bool is_by_token = values[TDB_AITER_Q_TYPE] == TDB_QUANT_TOKEN;
    const bool is_silu_by_token = is_by_token && values[TDB_AITER_ACT_TYPE] == TDB_MOE_SILU;
    if (values[TDB_AITER_DTYPE] != TDB_BF16 || values[TDB_AITER_Q_DTYPE_W] != type) {
        return false;
    }
    if (!values[TDB_AITER_USE_G1U1]) {
        return is_silu_by_token && type == TDB_BF16 && !values[TDB_AITER_DOWEIGHT];
    }
    if (type != TDB_FP8_OCP || values[TDB_AITER_ACT_TYPE] > TDB_MOE_GELU) {
        return false;
    }
    return values[TDB_AITER_DOWEIGHT] ? is_silu_by_token
                                      : is_by_token || values[TDB_AITER_Q_TYPE] == TDB_QUANT_1X128;
}

static bool runs_one_stage(const int64_t *values, const char *arch) {
    const int64_t tokens = values[TDB_AITER_TOKEN];
    const int64_t weights = values[TDB_AITER_Q_DTYPE_W];
    const bool is_aligned = values[TDB_AITER_INTER_DIM] % 128 == 0;
    const bool is_by_token = values[TDB_AITER_Q_TYPE] == TDB_QUANT_TOKEN;
    if (!(tdb_same(arch, "gfx942") && is_listed_on_gfx942(values)) &&
        !(tdb_same(arch, "gfx950") && is_listed_on_gfx950(values))) {
        return false;
    }
    if (values[TDB_AITER_Q_TYPE] == TDB_QUANT_1X128) {
        return tokens > 32 && is_aligned;
    }
    if (is_by_token && weights == TDB_I8) {
        return tokens > 32;
    }
    return is_by_token && tdb_type_is_fp8((tdb_type)weights) ? tokens > 16 || !is_aligned
                                                             : tokens < 256;
}

/* The block that takes the fewest rounds over the CUs, and then leaves the fewest idle. */
static int64_t choose_block(const int64_t *values, int64_t cus) {
    const int64_t topk = values[TDB_AITER_TOPK];
    const int64_t columns = tdb_divide_up(values[TDB_AITER_INTER_DIM], 128);
    if (values[TDB_AITER_Q_TYPE] == TDB_QUANT_1X128) {
        return values[TDB_AITER_TOKEN] > 32 ? 64 : 16;
    }
    int64_t best = 0;
    int64_t least_rounds = INT64_MAX;
    int64_t least_idle = INT64_MAX;
    for (int64_t block = 32; block <= 128; block *= 2) {
        const int64_t rows =
            values[TDB_AITER_TOKEN] * topk + values[TDB_AITER_EXPERT] * block - topk + block - 1;
        const int64_t groups = tdb_product_of(columns, rows) / block;
        const int64_t rounds = tdb_divide_up(groups, cus);
        const int64_t idle = cus - groups % cus;
        if (rounds < least_rounds || (rounds == least_rounds && idle < least_idle)) {
            best = block;
            least_rounds = rounds;
            least_idle = idle;
        }
    }
    return best;
}

static int64_t choose_split(const int64_t *values, int64_t cus) {
    const int64_t routed = values[TDB_AITER_TOKEN] * values[TDB_AITER_TOPK];
    const int64_t groups = tdb_product_of(tdb_divide_up(values[TDB_AITER_INTER_DIM], 128), routed);
    const bool has_blocks =
        values[TDB_AITER_Q_TYPE] == TDB_QUANT_1X128 || values[TDB_AITER_Q_TYPE] == TDB_QUANT_1X32;
    if (!has_blocks || routed > values[TDB_AITER_EXPERT] || groups >= cus || groups == 0) {
        return 0;
    }
    int64_t split = tdb_divide_up(cus, groups);
    while (split > 1 && values[TDB_AITER_MODEL_DIM] % (256 * split) != 0) {
        split--;
    }
    return split > 1 ? split : 0;
}

static void take_moe_default(const int64_t *values, const char *arch, int64_t cus, int64_t split,
                             tdb_answer *answer) {
    TDB_TRAIL(answer, TDB_AITER_DEFAULT_OF_MOE);
    if (runs_one_stage(values, arch)) {
        tdb_answer_by_default(answer, "block_m=32,ksplit=0,run_1stage=1");
    } else {
        tdb_answer_by_default(answer, "block_m=%" PRId64 ",ksplit=%" PRId64 ",run_1stage=0",
                              choose_block(values, cus),
                              split != 0 ? split : choose_split(values, cus));
    }
}

static void take_kernel(const char *kernel, int64_t split, uint32_t step, tdb_answer *answer) {
    TDB_TRAIL(answer, kernel != NULL ? step : TDB_AITER_NO_DEFAULT);
    if (kernel != NULL) {
        tdb_answer_by_default(answer, "libtype=ck,splitK=%" PRId64 ",kernelName=%s", split, kernel);
    }
}

static void take_back_end(const char *name, tdb_answer *answer) {
    if (name == NULL) {
        TDB_TRAIL(answer, TDB_AITER_NO_DEFAULT);
        return;
    }
    TDB_TRAIL(answer, tdb_same(name, "torch") ? TDB_AITER_DEFAULT_BY_TORCH : TDB_AITER_DEFAULT);
    tdb_answer_by_default(answer, "libtype=%s", name);
}

void tdb_aiter_take_default(const tdb_aiter_key *key, const char *arch, int64_t cus, int64_t split,
                            tdb_answer *answer) {
    const int64_t *values = key->values;
    const tdb_gemm_shape shape = {1, values[TDB_AITER_M], values[TDB_AITER_N], values[TDB_AITER_K]};
    const bool has_ck = !tdb_same(arch, "gfx1250");
    if (key->family == TDB_AITER_FMOE) {
        take_moe_default(values, arch, cus, split, answer);
    } else if (key->family == TDB_AITER_BF16) {
        take_back_end(choose_back_end(values, shape, arch, cus), answer);
    } else if (key->family == TDB_AITER_A8W8) {
        take_kernel(choose_a8w8(shape), split, TDB_AITER_DEFAULT, answer);
    } else if (key->family == TDB_AITER_BLOCKSCALE) {
        take_kernel("256x16x128x256_intrawave_v1", 0, TDB_AITER_DEFAULT_OF_16_ROWS, answer);
    } else if (key->family == TDB_AITER_BLOCKSCALE_BPRESHUFFLE && has_ck) {
        take_kernel("256x64x64x128_intrawave_v1", 0, TDB_AITER_DEFAULT, answer);
    } else if (key->family == TDB_AITER_A8W8_BPRESHUFFLE && has_ck &&
               values[TDB_AITER_Q_DTYPE_W] != TDB_I8) {
        take_kernel(choose_preshuffled(shape), split, TDB_AITER_DEFAULT, answer);
    } else {
        TDB_TRAIL(answer, TDB_AITER_HEURISTIC);
        answer->match = TDB_MATCH_UNDETERMINED;
    }
}
