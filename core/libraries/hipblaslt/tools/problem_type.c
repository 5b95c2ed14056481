/* Reads a logic file's header and ProblemType into traits. */
#include "libraries/hipblaslt/tools/problem_type.h"

#include "model/type.h"

enum {
    I64_NUMBER = 9,
    FNUZ_NUMBER = 11, /* the first of four, which those in OCP's encoding follow */
    FP8_TYPE_COUNT = 4,
    MAX_TYPE_NUMBER = 126,
};

/* By Tensile's number. A pair has A's type and then B's. */
static const struct {
    const char *code;
    uint8_t sides[2];
} types[] = {
    {"S", {TDB_F32, TDB_F32}},
    {"D", {TDB_F64, TDB_F64}},
    {"C", {TDB_F32_COMPLEX, TDB_F32_COMPLEX}},
    {"Z", {TDB_F64_COMPLEX, TDB_F64_COMPLEX}},
    {"H", {TDB_F16, TDB_F16}},
    {"4xi8", {0}},
    {"I", {TDB_I32, TDB_I32}},
    {"B", {TDB_BF16, TDB_BF16}},
    {"I8", {TDB_I8, TDB_I8}},
    {"I64", {0}},
    {"X", {0}},
    {"F8N", {TDB_FP8_FNUZ, TDB_FP8_FNUZ}},
    {"B8N", {TDB_BF8_FNUZ, TDB_BF8_FNUZ}},
    {"F8B8N", {TDB_FP8_FNUZ, TDB_BF8_FNUZ}},
    {"B8F8N", {TDB_BF8_FNUZ, TDB_FP8_FNUZ}},
    {"F8", {TDB_FP8_OCP, TDB_FP8_OCP}},
    {"B8", {TDB_BF8_OCP, TDB_BF8_OCP}},
    {"F8B8", {TDB_FP8_OCP, TDB_BF8_OCP}},
    {"B8F8", {TDB_BF8_OCP, TDB_FP8_OCP}},
    {"F6", {TDB_FP6, TDB_FP6}},
    {"B6", {TDB_BF6, TDB_BF6}},
    {"F4", {TDB_FP4, TDB_FP4}},
};

void tdb_write_type_code(unsigned type, tdb_buffer *out) {
    for (size_t number = 0; number < TDB_COUNT(types); number++) {
        if (type == TDB_FOREIGN_TYPES + number ||
            (type == types[number].sides[0] && type == types[number].sides[1])) {
            tdb_buffer_add_string(out, types[number].code);
            return;
        }
    }
    tdb_buffer_format(out, "T%u", type % TDB_FOREIGN_TYPES);
}

const char *tdb_trait_key(tdb_trait trait) {
    static const char *const keys[TDB_TRAIT_COUNT] = {
        "TransposeA",      "TransposeB",
        "DataTypeA",       "DataTypeB",
        "DestDataType",    "DestDataType",
        "F32XdlMathOp",    "MacDataTypeA",
        "MacDataTypeB",    "HighPrecisionAccumulate",
        "Gradient",        "UseE",
        "StridedBatched",  "GroupedGemm",
        "Sparse",          "SwizzleTensorA",
        "SwizzleTensorB",  "ActivationNoGuard",
        "MXBlockA",        "MXBlockB",
        "UseBias",         "UseScaleAB",
        "UseScaleCD",      "UseScaleAlphaVec",
        "ActivationType",  "SupportUserArgs",
        "ComputeDataType", "ActivationComputeDataType",
        "DataTypeE",       "BiasSrc",
        "OutputAmaxD",     "UseBeta"};
    return keys[trait];
}

typedef struct {
    const tdb_logic *logic;
    uint8_t *traits;
    tdb_error *error;
} type_reader;

static const tdb_node *given(const type_reader *reader, const char *key) {
    const tdb_node *node = tdb_node_get(reader->logic->problem_type, key);
    return tdb_node_is_null(node) ? NULL : node;
}

/* Classic files have no i64, so their later numbers are one less. Files from before the encodings
 * had numbers of their own use the first four for the one that their arch has. */
static uint64_t renumber(const tdb_logic *logic, uint64_t number) {
    number += logic->is_classic && number >= I64_NUMBER && number < MAX_TYPE_NUMBER;
    const bool is_fnuz = number >= FNUZ_NUMBER && number < FNUZ_NUMBER + FP8_TYPE_COUNT;
    return is_fnuz && tdb_text_starts_with(logic->arch, "gfx12") ? number + FP8_TYPE_COUNT : number;
}

/* Leaves `type` alone when there is no node. */
static tdb_status read_type(const type_reader *reader, const tdb_node *node, size_t side,
                            uint8_t *type) {
    if (node == NULL) {
        return TDB_OK;
    }
    uint64_t number = 0;
    if (tdb_text_to_unsigned(node->text, 10, &number)) {
        number = renumber(reader->logic, number);
    } else {
        while (number < TDB_COUNT(types) && !tdb_text_names(node->text, types[number].code)) {
            number++;
        }
        number = number < TDB_COUNT(types) ? number : UINT64_MAX;
    }
    if (number > MAX_TYPE_NUMBER) {
        return TDB_FAIL_AT(reader->logic, node, reader->error,
                           "'%.*s' is not one of Tensile's type numbers", TDB_SHOWN(node->text));
    }
    const bool is_known = number < TDB_COUNT(types) && types[number].sides[side] != 0;
    *type = is_known ? types[number].sides[side] : (uint8_t)(TDB_FOREIGN_TYPES + number);
    return TDB_OK;
}

static tdb_status read_trait_type(const type_reader *reader, tdb_trait trait, size_t side,
                                  uint8_t fallback) {
    reader->traits[trait] = fallback;
    return read_type(reader, given(reader, tdb_trait_key(trait)), side, &reader->traits[trait]);
}

/* Old files give the inputs' type as the compute type of a wider sum. */
static void widen_compute(uint8_t *traits) {
    const uint8_t compute = traits[TDB_TRAIT_COMPUTE];
    if (traits[TDB_TRAIT_WIDE_SUM] && compute == traits[TDB_TRAIT_MULTIPLY_A]) {
        const bool is_half = compute == TDB_F16 || compute == TDB_BF16;
        traits[TDB_TRAIT_COMPUTE] = is_half ? TDB_F32 : (compute == TDB_I8 ? TDB_I32 : compute);
    }
}

static tdb_status read_types(const type_reader *reader) {
    const tdb_node *data_type = given(reader, "DataType");
    uint8_t *traits = reader->traits;
    if (data_type == NULL && given(reader, "MacDataTypeA") == NULL) {
        return TDB_FAIL_AT(reader->logic, reader->logic->problem_type, reader->error,
                           "ProblemType has no DataType");
    }
    for (unsigned side = 0; side < 2; side++) {
        uint8_t type = traits[TDB_TRAIT_MULTIPLY_A];
        TDB_TRY(read_type(reader, data_type, side, &type));
        TDB_TRY(read_trait_type(reader, TDB_TRAIT_MULTIPLY_A + side, side, type));
        TDB_TRY(read_trait_type(reader, TDB_TRAIT_TYPE_A + side, side,
                                traits[TDB_TRAIT_MULTIPLY_A + side]));
    }
    TDB_TRY(read_trait_type(reader, TDB_TRAIT_TYPE_D, 0, traits[TDB_TRAIT_MULTIPLY_A]));
    traits[TDB_TRAIT_TYPE_C] = traits[TDB_TRAIT_TYPE_D];
    TDB_TRY(read_trait_type(reader, TDB_TRAIT_COMPUTE, 0, traits[TDB_TRAIT_TYPE_D]));
    widen_compute(traits);
    TDB_TRY(read_trait_type(reader, TDB_TRAIT_ACTIVATION_COMPUTE, 0, traits[TDB_TRAIT_COMPUTE]));
    TDB_TRY(read_trait_type(reader, TDB_TRAIT_AUX_TYPE, 0, traits[TDB_TRAIT_TYPE_D]));
    TDB_TRY(read_trait_type(reader, TDB_TRAIT_XF32, 0, TDB_F32));
    /* The math of f32 is f32 or xf32, whichever number a vintage has for that. */
    const tdb_node *math = given(reader, tdb_trait_key(TDB_TRAIT_XF32));
    traits[TDB_TRAIT_XF32] = math != NULL && tdb_text_names(math->text, "9 10 X");
    return TDB_OK;
}

/* A switch is a flag, or a number of which only 0 is off. Leaves `value` alone when it is absent.
 */
static tdb_status read_switch(const type_reader *reader, const char *key, uint64_t *value) {
    const tdb_node *node = given(reader, key);
    bool flag = false;
    if (node == NULL || tdb_text_to_unsigned(node->text, 10, value)) {
        return TDB_OK;
    }
    TDB_TRY(tdb_logic_flag(reader->logic, reader->logic->problem_type, key, &flag, reader->error));
    *value = flag;
    return TDB_OK;
}

static tdb_status read_switches(const type_reader *reader) {
    static const uint8_t switches[] = {TDB_TRAIT_OPERATION_A,
                                       TDB_TRAIT_OPERATION_B,
                                       TDB_TRAIT_WIDE_SUM,
                                       TDB_TRAIT_GRADIENT,
                                       TDB_TRAIT_AUX,
                                       TDB_TRAIT_POINTER_ARRAY,
                                       TDB_TRAIT_GROUPED,
                                       TDB_TRAIT_SPARSE,
                                       TDB_TRAIT_SWIZZLE_A,
                                       TDB_TRAIT_SWIZZLE_B,
                                       TDB_TRAIT_NO_GUARD,
                                       TDB_TRAIT_BLOCK_SCALE_A,
                                       TDB_TRAIT_BLOCK_SCALE_B,
                                       TDB_TRAIT_BIAS,
                                       TDB_TRAIT_SCALE_CD,
                                       TDB_TRAIT_ALPHA_VECTOR,
                                       TDB_TRAIT_USER_ARGUMENTS,
                                       TDB_TRAIT_AMAX,
                                       TDB_TRAIT_NO_BETA};
    for (size_t position = 0; position < TDB_COUNT(switches); position++) {
        const tdb_trait trait = switches[position];
        const bool is_negated = trait == TDB_TRAIT_POINTER_ARRAY || trait == TDB_TRAIT_NO_BETA;
        uint64_t value = is_negated || trait == TDB_TRAIT_OPERATION_B ||
                         (trait == TDB_TRAIT_USER_ARGUMENTS && !reader->logic->is_classic);
        TDB_TRY(read_switch(reader, tdb_trait_key(trait), &value));
        reader->traits[trait] =
            trait == TDB_TRAIT_SPARSE && value == 2 ? 2 : (value != 0) != is_negated;
    }
    for (unsigned side = 0; side < 2; side++) {
        uint64_t conjugates = 0;
        TDB_TRY(read_switch(reader, side == 0 ? "ComplexConjugateA" : "ComplexConjugateB",
                            &conjugates));
        uint8_t *operation = &reader->traits[TDB_TRAIT_OPERATION_A + side];
        *operation = *operation != 0 && conjugates != 0 ? 2 : *operation;
    }
    return TDB_OK;
}

/* 1 or 2 when the key's value is among the first or the second names; else 0. */
static uint8_t read_word(const type_reader *reader, const char *key, const char *first,
                         const char *second) {
    const tdb_node *node = given(reader, key);
    if (node == NULL) {
        return 0;
    }
    return tdb_text_names(node->text, first) ? 1 : 2 * tdb_text_names(node->text, second);
}

static tdb_status read_bias_types(const type_reader *reader, tdb_logic_header *header) {
    static const uint8_t implied[] = {TDB_TRAIT_MULTIPLY_A, TDB_TRAIT_COMPUTE, TDB_TRAIT_TYPE_D};
    const tdb_node *list = given(reader, "BiasDataTypeList");
    const bool is_listed = tdb_node_is(list, TDB_NODE_SEQUENCE);
    uint32_t bits = 0;
    for (size_t position = 0; position < (is_listed ? list->count : TDB_COUNT(implied));
         position++) {
        uint8_t type = is_listed ? 0 : reader->traits[implied[position]];
        TDB_TRY(read_type(reader, tdb_node_at(list, position), 0, &type));
        const bool is_narrow = type == TDB_I8 || tdb_type_is_fp8(type);
        bits |= type < TDB_MATRIX_TYPE_COUNT && (is_listed || !is_narrow) ? 1U << type : 0;
    }
    tdb_store_u32(header->bias_types, reader->traits[TDB_TRAIT_BIAS] ? bits : 0);
    return TDB_OK;
}

static tdb_status read_epilogue(const type_reader *reader, tdb_logic_header *header) {
    uint8_t *traits = reader->traits;
    traits[TDB_TRAIT_SCALE_AB] = read_word(reader, "UseScaleAB", "Scalar true yes 1", "Vector");
    traits[TDB_TRAIT_ACTIVATION] = given(reader, "ActivationType") != NULL
                                       ? read_word(reader, "ActivationType", "all", "hipblaslt_all")
                                       : read_word(reader, "Activation", "true yes 1", "");
    traits[TDB_TRAIT_BIAS_SOURCE] =
        traits[TDB_TRAIT_BIAS] ? read_word(reader, "BiasSrc", "A", "B") : 0;
    if (!traits[TDB_TRAIT_ACTIVATION]) {
        traits[TDB_TRAIT_ACTIVATION_COMPUTE] = 0;
    }
    if (!traits[TDB_TRAIT_AUX]) {
        traits[TDB_TRAIT_AUX_TYPE] = 0;
    }
    return read_bias_types(reader, header);
}

uint64_t tdb_device_name_id(tdb_text name) {
    const tdb_text first = tdb_text_take_word(&name);
    const tdb_text digits = name.length > 0 ? tdb_text_trim(name) : first;
    uint64_t id = 0;
    return tdb_text_to_unsigned(digits, 16, &id) ? id : 0;
}

tdb_status tdb_read_logic_header(const tdb_logic *logic, tdb_logic_header *header,
                                 tdb_error *error) {
    const tdb_node *devices = tdb_logic_get(logic, TDB_LOGIC_DEVICES);
    *header = (tdb_logic_header){
        .kind = (uint8_t)logic->kind,
        .is_classic = logic->is_classic,
        .uses_kd_tree = logic->uses_kd_tree && logic->kind == TDB_GRID_BASED,
        .purpose = (uint8_t)tdb_logic_purpose(logic),
    };
    tdb_store_u32(header->row_count, (uint32_t)logic->row_count);
    const tdb_node *name = NULL;
    for (size_t position = 0;
         tdb_text_names(logic->arch, "gfx950") && (name = tdb_node_at(devices, position)) != NULL;
         position++) {
        header->chips |= tdb_chip_bit(tdb_device_name_id(name->text));
    }
    const type_reader reader = {logic, header->traits, error};
    TDB_TRY(read_switches(&reader));
    TDB_TRY(read_types(&reader));
    return read_epilogue(&reader, header);
}
