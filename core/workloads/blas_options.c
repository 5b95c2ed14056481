#include "workloads/blas_options.h"

#include "workloads/values.h"

/* Bench lines, profile items and the short form each have their own spelling. */
static const char *const computes[] = {
    "default",
    "f32 f32_r c_f32_r f32_c fp32 float s c",
    "f64 f64_r c_f64_r f64_c fp64 double d z",
    "f16 f16_r c_f16_r fp16 half h",
    "i32 i32_r c_i32_r i_r32 int32 i",
    "xf32 xf32_r c_xf32_r tf32 x",
    "f32_f16 f32_f16_r c_f32_fast_f16_r",
    "f32_bf16 f32_bf16_r c_f32_fast_bf16_r",
    "f32_fp8 f32_f8_r c_f32_fast_f8_r c_f32_fast_f8_fnuz_r",
    "f32_bf8 f32_bf8_r c_f32_fast_bf8_r c_f32_fast_bf8_fnuz_r",
    "f32_fp8_bf8 f32_f8bf8_r c_f32_fast_f8bf8_r c_f32_fast_f8bf8_fnuz_r",
    "f32_bf8_fp8 f32_bf8f8_r c_f32_fast_bf8f8_r c_f32_fast_bf8f8_fnuz_r",
    NULL,
};
static const char *const scales[] = {"none 0 false", "scalar s 1 true", "vector v 2", "block b 3",
                                     NULL};
static const char *const activations[] = {"none false", "relu",    "gelu", "swish silu",
                                          "clamp",      "sigmoid", NULL};
static const char *const sources[] = {"d", "a", "b", NULL};
static const char *const operands[] = {"none 0 false", "a 1", "b 2", NULL};
static const char *const alphas[] = {"1", "0", NULL};
static const char *const betas[] = {"0", "1", NULL};

#define OPTION(member, kind, name, aliases, values)                                                \
    { name, aliases, offsetof(tdb_blas, member), TDB_BLAS_##kind, values }

// clang-format off
const tdb_blas_option tdb_blas_options[] = {
    OPTION(conjugate_a,   FLAG,   "conjA",         "conjugateA",        NULL),
    OPTION(conjugate_b,   FLAG,   "conjB",         "conjugateB",        NULL),
    OPTION(type_c,        TYPE,   "type_c",        "c_type",            NULL),
    OPTION(compute,       CHOICE, "compute",       "compute_type",      computes),
    OPTION(bias,          TENSOR, "bias",          "bias_vector",       NULL),
    OPTION(bias_source,   CHOICE, "bias_source",   "",                  sources),
    OPTION(activation,    CHOICE, "activation",    "activation_type",   activations),
    OPTION(aux,           TENSOR, "aux",           "use_e",             NULL),
    OPTION(gradient,      FLAG,   "gradient",      "",                  NULL),
    OPTION(scale_a,       CHOICE, "scaleA",        "",                  scales),
    OPTION(scale_b,       CHOICE, "scaleB",        "",                  scales),
    OPTION(scale_c,       FLAG,   "scaleC",        "",                  NULL),
    OPTION(scale_d,       FLAG,   "scaleD",        "",                  NULL),
    OPTION(alpha_vector,  FLAG,   "alpha_vector",  "scaleAlpha_vector", NULL),
    OPTION(amax,          FLAG,   "amax",          "amaxD",             NULL),
    OPTION(swizzle_a,     FLAG,   "swizzleA",      "",                  NULL),
    OPTION(swizzle_b,     FLAG,   "swizzleB",      "",                  NULL),
    OPTION(sparse,        CHOICE, "sparse",        "",                  operands),
    OPTION(grouped,       FLAG,   "grouped",       "grouped_gemm",      NULL),
    OPTION(pointer_array, FLAG,   "pointer_array", "batch_mode",        NULL),
    OPTION(zero_alpha,    FACTOR, "alpha",         "",                  alphas),
    OPTION(nonzero_beta,  FACTOR, "beta",          "",                  betas),
    OPTION(split_k,       NUMBER, "gsu",           "",                  NULL),
    OPTION(leading[0],    NUMBER, "lda",           "",                  NULL),
    OPTION(leading[1],    NUMBER, "ldb",           "",                  NULL),
    OPTION(leading[2],    NUMBER, "ldc",           "",                  NULL),
    OPTION(leading[3],    NUMBER, "ldd",           "",                  NULL),
    OPTION(strides[0],    NUMBER, "stride_a",      "",                  NULL),
    OPTION(strides[1],    NUMBER, "stride_b",      "",                  NULL),
    OPTION(strides[2],    NUMBER, "stride_c",      "",                  NULL),
    OPTION(strides[3],    NUMBER, "stride_d",      "",                  NULL),
    {0},
};
// clang-format on

const tdb_blas_option *tdb_blas_option_find(tdb_text name) {
    for (const tdb_blas_option *option = tdb_blas_options; option->name != NULL; option++) {
        if (tdb_text_names(name, option->name) || tdb_text_names(name, option->aliases)) {
            return option;
        }
    }
    return NULL;
}

int64_t tdb_blas_option_get(const tdb_blas *blas, const tdb_blas_option *option) {
    const uint8_t *member = (const uint8_t *)blas + option->offset;
    int64_t value = *member;
    if (option->kind == TDB_BLAS_NUMBER) {
        memcpy(&value, member, sizeof value);
    }
    return value;
}

static bool parse_choice(const tdb_blas_option *option, tdb_text text, int64_t *value) {
    for (*value = 0; option->values[*value] != NULL; (*value)++) {
        if (!tdb_text_starts_with(text, "-") && tdb_text_names(text, option->values[*value])) {
            return true;
        }
    }
    return false;
}

static bool parse_factor(const tdb_blas_option *option, tdb_text text, int64_t *value) {
    const bool has_sign = tdb_text_starts_with(text, "-") || tdb_text_starts_with(text, "+");
    double factor = 1;
    const bool is_number =
        tdb_text_to_real(tdb_text_from(text, has_sign), &factor) || tdb_text_names(text, "nan inf");
    return is_number && parse_choice(option, tdb_text_of(factor == 0 ? "0" : "1"), value);
}

static bool parse_value(const tdb_blas_option *option, tdb_text text, int64_t *value) {
    bool flag = false;
    switch (option->kind) {
    case TDB_BLAS_NUMBER:
        return tdb_parse_whole_number(text, value) && *value >= 0;
    case TDB_BLAS_CHOICE:
        return parse_choice(option, text, value);
    case TDB_BLAS_FACTOR:
        return parse_factor(option, text, value);
    default:
        if (option->kind != TDB_BLAS_TYPE &&
            (tdb_text_to_flag(text, &flag) || tdb_text_names(text, "none"))) {
            *value = flag && option->kind == TDB_BLAS_TENSOR ? TDB_ANY_TYPE : flag;
            return true;
        }
        *value = tdb_type_parse(text);
        return option->kind != TDB_BLAS_FLAG && *value != TDB_TYPE_UNSET;
    }
}

static tdb_status fail_value(const tdb_blas_option *option, tdb_text text, tdb_error *error) {
    static const char *const kinds[] = {
        "a whole number from 0", "true or false", "one of", "a type",
        "true, false or a type", "a number"};
    tdb_buffer choices = {0};
    for (int64_t value = 0; option->kind == TDB_BLAS_CHOICE && option->values[value]; value++) {
        tdb_buffer_add_string(&choices, value == 0 ? " " : ", ");
        tdb_blas_option_format(option, value, &choices);
    }
    tdb_error_set(error, TDB_ERROR_INPUT, "%s must be %s%s, not '%.*s'", option->name,
                  kinds[option->kind], tdb_buffer_string(&choices), TDB_SHOWN(text));
    tdb_buffer_free(&choices);
    return TDB_ERROR_INPUT;
}

tdb_status tdb_blas_option_read(tdb_blas *blas, const tdb_blas_option *option, tdb_text text,
                                tdb_error *error) {
    int64_t value = 0;
    if (!parse_value(option, text, &value)) {
        return fail_value(option, text, error);
    }
    uint8_t *member = (uint8_t *)blas + option->offset;
    if (option->kind == TDB_BLAS_NUMBER) {
        memcpy(member, &value, sizeof value);
    } else {
        *member = (uint8_t)value;
    }
    return TDB_OK;
}

void tdb_blas_option_format(const tdb_blas_option *option, int64_t value, tdb_buffer *out) {
    if (option->kind == TDB_BLAS_NUMBER) {
        tdb_buffer_add_integer(out, value);
    } else if (option->values != NULL) {
        tdb_text spellings = tdb_text_of(option->values[value]);
        tdb_buffer_add_text(out, tdb_text_take_word(&spellings));
    } else if (option->kind == TDB_BLAS_FLAG || value == TDB_ANY_TYPE || value == 0) {
        tdb_buffer_add_string(out, value != 0 ? "true" : "false");
    } else {
        tdb_buffer_add_string(out, tdb_type_name((tdb_type)value));
    }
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

void tdb_blas_tidy(tdb_problem *problem) {
    if (!tdb_problem_has_blas_options(problem)) {
        return;
    }
    tdb_gemm *gemm = &problem->gemm;
    tdb_blas *blas = &gemm->blas;
    gemm->trans_a |= blas->conjugate_a;
    gemm->trans_b |= blas->conjugate_b;
    if (!tdb_type_is_complex(problem->type)) {
        blas->conjugate_a = blas->conjugate_b = 0;
    }
    if (blas->type_c == tdb_problem_type_out(problem)) {
        blas->type_c = TDB_TYPE_UNSET;
    }
    if (blas->compute == tdb_default_compute(problem->type)) {
        blas->compute = TDB_COMPUTE_DEFAULT;
    }
    if (blas->bias == TDB_TYPE_UNSET) {
        blas->bias_source = 0;
    }
    tidy_layout(gemm);
}

void tdb_blas_write(const tdb_problem *problem, tdb_buffer *out) {
    if (!tdb_problem_has_blas_options(problem)) {
        return;
    }
    for (const tdb_blas_option *option = tdb_blas_options; option->name != NULL; option++) {
        const int64_t value = tdb_blas_option_get(&problem->gemm.blas, option);
        if (value != 0) {
            tdb_buffer_format(out, " %s=", option->name);
            tdb_blas_option_format(option, value, out);
        }
    }
}
