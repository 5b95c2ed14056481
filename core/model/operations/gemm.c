/* A batched matrix product, whose options are those of a BLAS call. */
#include "model/operations/gemm.h"

#include "model/blas.h"

/* Bench lines, profile items and the short form each have their own spelling. */
static const char computes[] =
    "default, "
    "f32 f32_r c_f32_r f32_c fp32 float s c, "
    "f64 f64_r c_f64_r f64_c fp64 double d z, "
    "f16 f16_r c_f16_r fp16 half h, "
    "i32 i32_r c_i32_r i_r32 int32 i, "
    "xf32 xf32_r c_xf32_r tf32 x, "
    "f32_f16 f32_f16_r c_f32_fast_f16_r, "
    "f32_bf16 f32_bf16_r c_f32_fast_bf16_r, "
    "f32_fp8 f32_f8_r c_f32_fast_f8_r c_f32_fast_f8_fnuz_r, "
    "f32_bf8 f32_bf8_r c_f32_fast_bf8_r c_f32_fast_bf8_fnuz_r, "
    "f32_fp8_bf8 f32_f8bf8_r c_f32_fast_f8bf8_r c_f32_fast_f8bf8_fnuz_r, "
    "f32_bf8_fp8 f32_bf8f8_r c_f32_fast_bf8f8_r c_f32_fast_bf8f8_fnuz_r";
static const char scales[] = "none 0 false, scalar s 1 true, vector v 2, block b 3 4 5 6 7 8 1001";
static const char activations[] = "none false, relu, gelu, swish silu, clamp, sigmoid";
static const char sources[] = "d, a, b";
static const char operands[] = "none 0 false, a 1, b 2";
static const char alphas[] = "1, 0";
static const char betas[] = "0, 1";
static const char beta_values[] = "one, minus_one, other";

enum {
    FIELD_COUNT = 10
};

// clang-format off
static const tdb_field fields[] = {
    TDB_GEMM_FIELDS,
    TDB_FIELD("scaled",        FLAG,   gemm.scaled,             "ScaledGemm"),
    TDB_FIELD("transScaleA",   FLAG,   gemm.trans_scale_a,      ""),
    TDB_FIELD("transScaleB",   FLAG,   gemm.trans_scale_b,      ""),
    [FIELD_COUNT] =
    TDB_FIELD("conjA",         FLAG,   gemm.blas.conjugate_a,   "conjugateA"),
    TDB_FIELD("conjB",         FLAG,   gemm.blas.conjugate_b,   "conjugateB"),
    TDB_FIELD("type_c",        TYPE,   gemm.blas.type_c,        "c_type"),
    TDB_FIELD("compute",       CHOICE, gemm.blas.compute,       "compute_type", .choices = computes),
    TDB_FIELD("bias",          TENSOR, gemm.blas.bias,          "bias_vector"),
    TDB_FIELD("bias_source",   CHOICE, gemm.blas.bias_source,   "", .choices = sources),
    TDB_FIELD("activation",    CHOICE, gemm.blas.activation,    "activation_type", .choices = activations),
    TDB_FIELD("aux",           TENSOR, gemm.blas.aux,           "use_e"),
    TDB_FIELD("gradient",      FLAG,   gemm.blas.gradient,      ""),
    TDB_FIELD("scaleA",        CHOICE, gemm.blas.scale_a,       "", .choices = scales),
    TDB_FIELD("scaleB",        CHOICE, gemm.blas.scale_b,       "", .choices = scales),
    TDB_FIELD("scaleC",        FLAG,   gemm.blas.scale_c,       ""),
    TDB_FIELD("scaleD",        FLAG,   gemm.blas.scale_d,       ""),
    TDB_FIELD("alpha_vector",  FLAG,   gemm.blas.alpha_vector,  "scaleAlpha_vector"),
    TDB_FIELD("amax",          FLAG,   gemm.blas.amax,          "amaxD"),
    TDB_FIELD("swizzleA",      FLAG,   gemm.blas.swizzle_a,     ""),
    TDB_FIELD("swizzleB",      FLAG,   gemm.blas.swizzle_b,     ""),
    TDB_FIELD("sparse",        CHOICE, gemm.blas.sparse,        "", .choices = operands),
    TDB_FIELD("grouped",       FLAG,   gemm.blas.grouped,       "grouped_gemm"),
    TDB_FIELD("pointer_array", FLAG,   gemm.blas.pointer_array, "batch_mode"),
    TDB_FIELD("alpha",         FACTOR, gemm.blas.zero_alpha,    "", .choices = alphas),
    TDB_FIELD("beta",          FACTOR, gemm.blas.nonzero_beta,  "", .choices = betas),
    TDB_FIELD("gsu",           NUMBER, gemm.blas.split_k,       ""),
    TDB_FIELD("lda",           NUMBER, gemm.blas.leading[0],    ""),
    TDB_FIELD("ldb",           NUMBER, gemm.blas.leading[1],    ""),
    TDB_FIELD("ldc",           NUMBER, gemm.blas.leading[2],    ""),
    TDB_FIELD("ldd",           NUMBER, gemm.blas.leading[3],    ""),
    TDB_FIELD("stride_a",      NUMBER, gemm.blas.strides[0],    ""),
    TDB_FIELD("stride_b",      NUMBER, gemm.blas.strides[1],    ""),
    TDB_FIELD("stride_c",      NUMBER, gemm.blas.strides[2],    ""),
    TDB_FIELD("stride_d",      NUMBER, gemm.blas.strides[3],    ""),
    TDB_FIELD("atomics_allowed",     FLAG,   named[TDB_GEMM_ATOMICS_ALLOWED],     ""),
    TDB_FIELD("atomics_not_allowed", FLAG,   named[TDB_GEMM_ATOMICS_NOT_ALLOWED], ""),
    TDB_FIELD("flags",               NUMBER, named[TDB_GEMM_FLAGS],               ""),
    TDB_FIELD("beta_value",          CHOICE, named[TDB_GEMM_BETA_VALUE],          "", .choices = beta_values),
    TDB_FIELD("outofplace",          FLAG,   named[TDB_GEMM_OUT_OF_PLACE],        ""),
    TDB_FIELD("scale_block_n",       AMOUNT, named[TDB_GEMM_SCALE_BLOCK_N],       "block_n"),
    TDB_FIELD("scale_block_k",       AMOUNT, named[TDB_GEMM_SCALE_BLOCK_K],       "block_k"),
};
// clang-format on

_Static_assert(TDB_COUNT(fields) <= TDB_MAX_FIELDS, "a draft has a bit for each field");

static bool is_tensor_type(uint8_t type) {
    return type < TDB_MATRIX_TYPE_COUNT || type == TDB_ANY_TYPE;
}

/* Every BLAS query is checked here, so this reads the members directly, which is faster. */
static tdb_status check(const tdb_problem *problem, tdb_error *error) {
    const tdb_blas *blas = &problem->gemm.blas;
    const unsigned flags = blas->conjugate_a | blas->conjugate_b | blas->zero_alpha |
                           blas->nonzero_beta | blas->scale_c | blas->scale_d | blas->alpha_vector |
                           blas->amax | blas->gradient | blas->swizzle_a | blas->swizzle_b |
                           blas->grouped | blas->pointer_array;
    const bool sound = flags <= 1 && blas->type_c < TDB_MATRIX_TYPE_COUNT &&
                       blas->compute <= TDB_COMPUTE_F32_BF8_FP8 && is_tensor_type(blas->bias) &&
                       is_tensor_type(blas->aux) && blas->bias_source <= 2 && blas->sparse <= 2 &&
                       blas->activation <= TDB_ACTIVATION_SIGMOID &&
                       (blas->scale_a | blas->scale_b) <= TDB_SCALE_BLOCK && blas->split_k >= 0;
    if (problem->named[TDB_GEMM_ATOMICS_ALLOWED] && problem->named[TDB_GEMM_ATOMICS_NOT_ALLOWED]) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "atomics are both allowed and not allowed");
    }
    return sound ? TDB_OK : TDB_FAIL(error, TDB_ERROR_INPUT, "a BLAS option is out of range");
}

static void tidy_layout(tdb_gemm *gemm) {
    tdb_blas *blas = &gemm->blas;
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        if (gemm->g == 1 || blas->strides[matrix] == tdb_packed_stride(gemm, matrix)) {
            blas->strides[matrix] = 0;
        }
        if (blas->leading[matrix] == tdb_matrix_extent(gemm, matrix).rows) {
            blas->leading[matrix] = 0;
        }
    }
}

static void tidy(tdb_problem *problem) {
    tdb_gemm *gemm = &problem->gemm;
    tdb_blas *blas = &gemm->blas;
    gemm->trans_a |= blas->conjugate_a;
    gemm->trans_b |= blas->conjugate_b;
    if (!tdb_type_is_complex(problem->type)) {
        blas->conjugate_a = blas->conjugate_b = 0;
    }
    const tdb_type result = problem->type_out != TDB_TYPE_UNSET
                                ? problem->type_out
                                : tdb_default_output_type(problem->type);
    if (blas->type_c == result) {
        blas->type_c = TDB_TYPE_UNSET;
    }
    if (blas->compute == tdb_default_compute(problem->type)) {
        blas->compute = TDB_COMPUTE_DEFAULT;
    }
    if (blas->bias == TDB_TYPE_UNSET) {
        blas->bias_source = 0;
    }
    if (!blas->nonzero_beta) {
        problem->named[TDB_GEMM_BETA_VALUE] = TDB_FACTOR_ONE;
    }
    for (size_t side = TDB_GEMM_SCALE_BLOCK_N; side <= TDB_GEMM_SCALE_BLOCK_K; side++) {
        gemm->scaled |= problem->named[side] != 0;
        problem->named[side] *= problem->named[side] != TDB_USUAL_SCALE_BLOCK;
    }
    tidy_layout(gemm);
}

tdb_gemm_shape tdb_gemm_shape_of(const tdb_problem *problem, int64_t kernel) {
    (void)kernel;
    return (tdb_gemm_shape){problem->gemm.g, problem->gemm.m, problem->gemm.n, problem->gemm.k};
}

static double flops(const tdb_problem *problem) {
    return tdb_shape_flops(tdb_gemm_shape_of(problem, 0));
}

static double bytes(const tdb_problem *problem) {
    const tdb_gemm *gemm = &problem->gemm;
    const double m = (double)gemm->m;
    const double n = (double)gemm->n;
    const double k = (double)gemm->k;
    const double passes_over_result = 1 + gemm->blas.nonzero_beta;
    return (double)gemm->g * tdb_operand_bytes(problem, m * k, k * n, m * n * passes_over_result);
}

bool tdb_gemm_resize(tdb_problem *problem, size_t number) {
    static const int64_t rows[] = {1, 77, 1024, 4096};
    static const int64_t columns[] = {64, 1000, 4096};
    static const int64_t depths[] = {100, 1024, 4096};
    problem->gemm.k = TDB_TAKE_COORDINATE(&number, depths);
    problem->gemm.n = TDB_TAKE_COORDINATE(&number, columns);
    problem->gemm.m = TDB_TAKE_COORDINATE(&number, rows);
    return number == 0;
}

const tdb_operation_info tdb_gemm_operation = {
    .name = "gemm",
    .aliases = "matmul",
    .types = TDB_MATRIX_TYPES,
    .fields = fields,
    .field_count = FIELD_COUNT,
    .option_count = TDB_COUNT(fields) - FIELD_COUNT,
    .map_axes = {"m", "n"},
    .sizes_are_shape = true,
    .shape = tdb_gemm_shape_of,
    .flops = flops,
    .bytes = bytes,
    .check = check,
    .tidy = tidy,
    .resize = tdb_gemm_resize,
};
