/* Reads and writes the values of AITER's keys. */
#include "libraries/aiter/tools/columns.h"

#include "model/operations/moe.h"
#include "workloads/values.h"

#define IN_VARIABLE(family, ending)                                                                \
    { .role = (family), .variable = "AITER_CONFIG_" ending, .is_list = true }

const tdb_place tdb_aiter_places[] = {
    IN_VARIABLE("bf16", "GEMM_BF16"),
    IN_VARIABLE("a8w8", "GEMM_A8W8"),
    IN_VARIABLE("a8w8_bpreshuffle", "GEMM_A8W8_BPRESHUFFLE"),
    IN_VARIABLE("a8w8_blockscale", "GEMM_A8W8_BLOCKSCALE"),
    IN_VARIABLE("a8w8_blockscale_bpreshuffle", "GEMM_A8W8_BLOCKSCALE_BPRESHUFFLE"),
    IN_VARIABLE("a4w4", "GEMM_A4W4"),
    IN_VARIABLE("a8w8_batched", "A8W8_BATCHED_GEMM"),
    IN_VARIABLE("bf16_batched", "BF16_BATCHED_GEMM"),
    IN_VARIABLE("fmoe", "FMOE"),
    {.role = "", .in_packages = "aiter/configs"},
    {0},
};

const tdb_aiter_files tdb_aiter_files_of[TDB_AITER_FAMILY_COUNT] = {
    {"bf16_tuned_gemm", "bf16_untuned_gemm", "gemm_a16w16/gemm_a16w16_tune.py --input_file"},
    {"a8w8_tuned_gemm", "a8w8_untuned_gemm", "ck_gemm_a8w8/gemm_a8w8_tune.py -i"},
    {"a8w8_bpreshuffle_tuned_gemm", "a8w8_bpreshuffle_untuned_gemm",
     "ck_gemm_a8w8_bpreshuffle/gemm_a8w8_bpreshuffle_tune.py -i"},
    {"a8w8_blockscale_tuned_gemm", "a8w8_blockscale_untuned_gemm",
     "ck_gemm_a8w8_blockscale/gemm_a8w8_blockscale_tune.py -i"},
    {"a8w8_blockscale_bpreshuffle_tuned_gemm", "a8w8_blockscale_bpreshuffle_untuned_gemm",
     "ck_gemm_a8w8_blockscale/gemm_a8w8_blockscale_tune.py --preshuffle -i"},
    {"a4w4_blockscale_tuned_gemm", "a4w4_blockscale_untuned_gemm",
     "ck_gemm_a4w4_blockscale/gemm_a4w4_blockscale_tune.py -i"},
    {"a8w8_tuned_batched_gemm", "a8w8_untuned_batched_gemm",
     "ck_batched_gemm_a8w8/batched_gemm_a8w8_tune.py -i"},
    {"bf16_tuned_batched_gemm", "bf16_untuned_batched_gemm",
     "ck_batched_gemm_bf16/batched_gemm_bf16_tune.py -i"},
    {"tuned_fmoe", "untuned_fmoe", "ck_gemm_moe_2stages_codegen/gemm_moe_tune.py -i"},
};

typedef enum {
    NUMBER,
    FLAG,
    TYPE,
    ACTIVATION,
    QUANTISATION,
} value_kind;

static const struct {
    const char *name;
    value_kind kind;
} columns[TDB_AITER_COLUMN_COUNT] = {
    {"B", NUMBER},         {"M", NUMBER},
    {"N", NUMBER},         {"K", NUMBER},
    {"token", NUMBER},     {"model_dim", NUMBER},
    {"inter_dim", NUMBER}, {"expert", NUMBER},
    {"topk", NUMBER},      {"act_type", ACTIVATION},
    {"bias", FLAG},        {"dtype", TYPE},
    {"outdtype", TYPE},    {"q_dtype_a", TYPE},
    {"q_dtype_w", TYPE},   {"q_type", QUANTISATION},
    {"scaleAB", FLAG},     {"bpreshuffle", FLAG},
    {"use_g1u1", FLAG},    {"doweight_stage1", FLAG},
};

static const char *const torch_types[TDB_TYPE_COUNT] = {
    [TDB_F32] = "float32",
    [TDB_F16] = "float16",
    [TDB_BF16] = "bfloat16",
    [TDB_I8] = "int8",
    [TDB_FP8_FNUZ] = "float8_e4m3fnuz",
    [TDB_BF8_FNUZ] = "float8_e5m2fnuz",
    [TDB_FP8_OCP] = "float8_e4m3fn",
    [TDB_BF8_OCP] = "float8_e5m2",
    [TDB_FP4] = "float4_e2m1fn_x2",
    [TDB_F64] = "float64",
    [TDB_I32] = "int32",
    [TDB_I4] = "int4",
};

tdb_aiter_family tdb_aiter_family_of_name(tdb_text name) {
    tdb_aiter_family family = 0;
    while (family < TDB_AITER_FAMILY_COUNT &&
           !tdb_text_contains(name, tdb_aiter_files_of[family].stem) &&
           !tdb_text_contains(name, tdb_aiter_files_of[family].untuned)) {
        family++;
    }
    return family;
}

const char *tdb_aiter_column_name(tdb_aiter_column column) {
    return columns[column].name;
}

bool tdb_aiter_is_size(tdb_aiter_column column) {
    return columns[column].kind == NUMBER;
}

tdb_aiter_column tdb_aiter_find_columns(tdb_aiter_family family, const tdb_row *header,
                                        uint8_t places[TDB_AITER_COLUMN_COUNT]) {
    for (tdb_aiter_column column = 0; column < TDB_AITER_COLUMN_COUNT; column++) {
        const bool is_needed = tdb_aiter_has_column(family, column);
        const size_t place = is_needed ? tdb_find_cell(header, columns[column].name) : 0;
        if (is_needed && place == header->count) {
            return column;
        }
        places[column] = (uint8_t)place;
    }
    return TDB_AITER_COLUMN_COUNT;
}

static const tdb_field *choices_of(value_kind kind) {
    return tdb_operation_field(TDB_MOE, tdb_text_of(kind == ACTIVATION ? "activation" : "quant"));
}

/* 'torch.int8' has quotes around it, and an enum is printed as <ActivationType.Silu: 0>. */
static tdb_text without_marks(tdb_text text) {
    text = tdb_text_trim(text);
    if (tdb_text_starts_with(text, "<")) {
        text = tdb_text_from(text, 1);
        return tdb_text_take(&text, ':');
    }
    const bool is_quoted =
        text.length > 1 && tdb_text_starts_with(text, "'") && tdb_text_ends_with(text, "'");
    return is_quoted ? (tdb_text){text.start + 1, text.length - 2} : text;
}

static bool parse_type(tdb_text text, int64_t *value) {
    const bool has_module = text.length > 6 && tdb_text_names((tdb_text){text.start, 6}, "torch.");
    *value = tdb_type_parse(tdb_text_from(text, has_module ? strlen("torch.") : 0));
    return torch_types[*value] != NULL;
}

static bool parse(value_kind kind, tdb_text text, int64_t *value) {
    bool flag = false;
    switch (kind) {
    case NUMBER:
        return tdb_parse_whole_number(text, value) && *value >= 1 && *value <= UINT32_MAX;
    case FLAG:
        if (tdb_text_to_flag(text, &flag)) {
            *value = flag;
            return true;
        }
        return tdb_parse_whole_number(text, value) && (*value == 0 || *value == 1);
    case TYPE:
        return parse_type(text, value);
    default:
        return tdb_field_find_choice(choices_of(kind), text, value);
    }
}

tdb_status tdb_aiter_read_value(tdb_aiter_key *key, tdb_aiter_column column, tdb_text text,
                                tdb_error *error) {
    static const char *const wanted[] = {[NUMBER] = "a whole number from 1 to 2^32",
                                         [FLAG] = "True or False",
                                         [TYPE] = "a type such as torch.bfloat16",
                                         [ACTIVATION] = "an activation such as ActivationType.Silu",
                                         [QUANTISATION] =
                                             "a quantisation such as QuantType.per_Token"};
    const value_kind kind = columns[column].kind;
    return parse(kind, without_marks(text), &key->values[column])
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT, "%s must be %s, not '%.*s'", columns[column].name,
                          wanted[kind], TDB_SHOWN(text));
}

tdb_status tdb_aiter_read_key(tdb_aiter_key *key, const uint8_t *places, const tdb_row *row,
                              tdb_error *error) {
    for (tdb_aiter_column column = 0; column < TDB_AITER_COLUMN_COUNT; column++) {
        if (tdb_aiter_has_column(key->family, column)) {
            const tdb_text cell =
                places[column] < row->count ? row->cells[places[column]] : tdb_text_of("");
            TDB_TRY(tdb_aiter_read_value(key, column, cell, error));
        }
    }
    return TDB_OK;
}

/* AITER's own spelling of a choice is its last. */
static tdb_text spell_choice(value_kind kind, int64_t value) {
    tdb_text rest = tdb_text_trim(tdb_field_choice_spellings(choices_of(kind), value));
    tdb_text last = rest;
    while (rest.length > 0) {
        last = tdb_text_take_word(&rest);
    }
    return last;
}

void tdb_aiter_write_value(const tdb_aiter_key *key, tdb_aiter_column column, tdb_buffer *out) {
    const int64_t value = key->values[column];
    const value_kind kind = columns[column].kind;
    if (kind == NUMBER || (kind == FLAG && key->family == TDB_AITER_FMOE)) {
        tdb_buffer_add_integer(out, value);
    } else if (kind == FLAG) {
        tdb_buffer_add_string(out, value ? "True" : "False");
    } else if (kind == TYPE) {
        tdb_buffer_format(out, "torch.%s",
                          torch_types[value] != NULL ? torch_types[value]
                                                     : tdb_type_name((tdb_type)value));
    } else {
        tdb_buffer_add_text(out, spell_choice(kind, value));
    }
}

static void make_moe(const int64_t *values, tdb_problem *problem) {
    tdb_problem_init(problem, TDB_MOE, (tdb_type)values[TDB_AITER_Q_DTYPE_A]);
    problem->type_b = (tdb_type)values[TDB_AITER_Q_DTYPE_W];
    problem->type_out = (tdb_type)values[TDB_AITER_DTYPE];
    int64_t *named = problem->named;
    named[TDB_MOE_TOKENS] = values[TDB_AITER_TOKEN];
    named[TDB_MOE_HIDDEN] = values[TDB_AITER_MODEL_DIM];
    named[TDB_MOE_INTER] = values[TDB_AITER_INTER_DIM];
    named[TDB_MOE_EXPERTS] = values[TDB_AITER_EXPERT];
    named[TDB_MOE_EXPERT_MASK] = values[TDB_AITER_TOPK] > values[TDB_AITER_EXPERT];
    named[TDB_MOE_TOPK] = values[TDB_AITER_TOPK] + named[TDB_MOE_EXPERT_MASK];
    named[TDB_MOE_ACTIVATION] = values[TDB_AITER_ACT_TYPE];
    named[TDB_MOE_QUANT] = values[TDB_AITER_Q_TYPE];
    named[TDB_MOE_GATED] = values[TDB_AITER_USE_G1U1];
    named[TDB_MOE_WEIGHT_FIRST] = values[TDB_AITER_DOWEIGHT];
}

static void make_gemm(const tdb_aiter_key *key, tdb_problem *problem) {
    static const tdb_type types[TDB_AITER_FAMILY_COUNT] = {[TDB_AITER_BLOCKSCALE] = TDB_FP8,
                                                           [TDB_AITER_BLOCKSCALE_BPRESHUFFLE] =
                                                               TDB_FP8,
                                                           [TDB_AITER_A4W4] = TDB_FP4,
                                                           [TDB_AITER_A8W8_BATCHED] = TDB_I8,
                                                           [TDB_AITER_BF16_BATCHED] = TDB_BF16};
    const int64_t *values = key->values;
    const tdb_aiter_family family = key->family;
    const bool is_bf16 = family == TDB_AITER_BF16;
    const int64_t own_type = values[is_bf16 ? TDB_AITER_DTYPE : TDB_AITER_Q_DTYPE_W];
    tdb_problem_init(problem, TDB_GEMM,
                     types[family] != TDB_TYPE_UNSET ? types[family] : (tdb_type)own_type);
    problem->type_out = is_bf16 ? (tdb_type)values[TDB_AITER_OUTDTYPE] : TDB_BF16;
    tdb_gemm *gemm = &problem->gemm;
    gemm->g = tdb_aiter_has_column(family, TDB_AITER_B) ? values[TDB_AITER_B] : 1;
    gemm->m = values[TDB_AITER_M];
    gemm->n = values[TDB_AITER_N];
    gemm->k = values[TDB_AITER_K];
    gemm->trans_b = 1;
    gemm->scaled = types[family] == TDB_FP8 || types[family] == TDB_FP4;
    gemm->blas.swizzle_b = family == TDB_AITER_A8W8_BPRESHUFFLE ||
                           family == TDB_AITER_BLOCKSCALE_BPRESHUFFLE ||
                           (is_bf16 && values[TDB_AITER_BPRESHUFFLE]);
    gemm->blas.bias = is_bf16 && values[TDB_AITER_BIAS] ? TDB_ANY_TYPE : TDB_TYPE_UNSET;
    gemm->blas.scale_a = is_bf16 && values[TDB_AITER_SCALE_AB] ? TDB_SCALE_SCALAR : TDB_SCALE_NONE;
    gemm->blas.scale_b = gemm->blas.scale_a;
}

tdb_status tdb_aiter_make_problem(const tdb_aiter_key *key, tdb_problem *problem,
                                  tdb_error *error) {
    if (key->family == TDB_AITER_FMOE) {
        make_moe(key->values, problem);
    } else {
        make_gemm(key, problem);
    }
    TDB_TRY(tdb_problem_check(problem, error));
    tdb_problem_tidy(problem);
    return tdb_aiter_family_of(problem) == key->family
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT,
                          "such a problem is not usual for AITER's family %s. Ask for it in the "
                          "short form, with --family",
                          tdb_aiter_family_name(key->family));
}

const char *tdb_aiter_arch_of_cus(int64_t cus) {
    if (cus == 256) {
        return "gfx950";
    }
    return cus == 80 || cus == 304 ? "gfx942" : NULL;
}
