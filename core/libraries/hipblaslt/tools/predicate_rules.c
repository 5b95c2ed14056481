/* A rule for each simple predicate, which turns it into conditions. */
#include "libraries/hipblaslt/tools/predicate_rules.h"

#include "libraries/hipblaslt/lookup/conditions.h"
#include "libraries/hipblaslt/tools/draft.h"

#define WORD(string)                                                                               \
    { string, sizeof(string) - 1 }

enum {
    MAX_WORD = 200,
    MAX_WORDS_SIZE = 1 << 14,
    USUAL_BLOCK = 32,
    WAVE = 64,
};

uint32_t tdb_add_word(tdb_buffer *words, tdb_text word) {
    char copy[MAX_WORD];
    tdb_text_copy(word, copy, sizeof copy);
    for (char *letter = copy; *letter != '\0'; letter++) {
        if (tdb_text_has_controls((tdb_text){letter, 1})) {
            *letter = '?';
        }
    }
    size_t offset = 0;
    while (offset < words->size && !tdb_same(words->bytes + offset, copy)) {
        offset += strlen(words->bytes + offset) + 1;
    }
    if (offset == words->size && offset < MAX_WORDS_SIZE) {
        tdb_buffer_add(words, copy, strlen(copy) + 1);
    }
    return offset < words->size ? (uint32_t)offset : UINT32_MAX;
}

static inline bool is_word(tdb_text text, tdb_text word) {
    return text.length == word.length && memcmp(text.start, word.start, word.length) == 0;
}

/* A rule returns false, and adds nothing, for a value that it does not understand. */
typedef struct {
    tdb_predicate_reader *reader;
    const tdb_packed *predicate;
    const tdb_packed *value;
    unsigned subject; /* which its line of `rules` gives */
    tdb_buffer *rows;
} leaf;

static bool add(const leaf *state, unsigned kind, unsigned index, int64_t value) {
    tdb_add_condition(state->rows, kind, index, value);
    return true;
}

static bool is_number(const tdb_packed *value) {
    return tdb_packed_is(value, TDB_PACKED_INTEGER) && value->integer >= INT32_MIN &&
           value->integer <= INT32_MAX;
}

/* Whether the value is a list of this many numbers, the first of which is then `value[1]`. */
static bool has_numbers(const leaf *state, uint32_t count) {
    bool holds = tdb_packed_length(state->value) == count;
    for (uint32_t position = 1; holds && position <= count; position++) {
        holds = is_number(&state->value[position]);
    }
    return holds;
}

/* A pair's type for operand A or B. One that tunedb does not know is a type that no call has. */
static uint8_t type_of(const leaf *state, const tdb_packed *name, size_t side) {
    static const struct {
        tdb_text word;
        uint8_t sides[2];
    } types[] = {
        {WORD("Half"), {TDB_F16, TDB_F16}},
        {WORD("Float"), {TDB_F32, TDB_F32}},
        {WORD("BFloat16"), {TDB_BF16, TDB_BF16}},
        {WORD("Double"), {TDB_F64, TDB_F64}},
        {WORD("Int8"), {TDB_I8, TDB_I8}},
        {WORD("Int32"), {TDB_I32, TDB_I32}},
        {WORD("ComplexFloat"), {TDB_F32_COMPLEX, TDB_F32_COMPLEX}},
        {WORD("ComplexDouble"), {TDB_F64_COMPLEX, TDB_F64_COMPLEX}},
        {WORD("Float8"), {TDB_FP8_OCP, TDB_FP8_OCP}},
        {WORD("BFloat8"), {TDB_BF8_OCP, TDB_BF8_OCP}},
        {WORD("Float8BFloat8"), {TDB_FP8_OCP, TDB_BF8_OCP}},
        {WORD("BFloat8Float8"), {TDB_BF8_OCP, TDB_FP8_OCP}},
        {WORD("Float6"), {TDB_FP6, TDB_FP6}},
        {WORD("BFloat6"), {TDB_BF6, TDB_BF6}},
        {WORD("Float4"), {TDB_FP4, TDB_FP4}},
    };
    tdb_text word = tdb_packed_text(name);
    const bool says_fnuz = word.length > strlen("Float8_") && tdb_text_ends_with(word, "_fnuz");
    word.length -= says_fnuz ? strlen("_fnuz") : 0;
    for (size_t each = 0; each < TDB_COUNT(types); each++) {
        if (is_word(word, types[each].word)) {
            const uint8_t type = types[each].sides[side];
            const bool is_fnuz = (type == TDB_FP8_OCP || type == TDB_BF8_OCP) &&
                                 (says_fnuz || state->reader->fp8_is_fnuz);
            return is_fnuz ? (uint8_t)(type - TDB_FP8_OCP + TDB_FP8_FNUZ) : type;
        }
    }
    return TDB_FOREIGN_TYPES + (is_word(word, tdb_text_of("Int8x4")) ? 5 : 126);
}

static bool read_constant(const leaf *state) {
    return state->subject || add(state, TDB_CONSTANT, 0, false);
}

void tdb_read_operation(tdb_text identifier, tdb_buffer *rows) {
    static const char *const operands[2][3] = {{"Ailk", "Alik", "AlikC"},
                                               {"Bljk", "Bjlk", "BjlkC"}};
    const char *const start = "Contraction_l_";
    const bool is_gemm =
        tdb_text_starts_with(identifier, start) && tdb_text_ends_with(identifier, "_Cijk_Dijk");
    tdb_text rest = tdb_text_from(identifier, is_gemm ? strlen(start) : identifier.length);
    for (unsigned side = 0; side < 2; side++) {
        const tdb_text operand = tdb_text_take(&rest, '_');
        unsigned operation = 0;
        while (operation < 3 && !tdb_text_is(operand, operands[side][operation])) {
            operation++;
        }
        if (operation == 3) {
            tdb_add_condition(rows, TDB_CONSTANT, 0, false);
            return;
        }
        tdb_add_condition(rows, TDB_TRAIT_SERVES, TDB_TRAIT_OPERATION_A + side, operation);
    }
}

static bool read_operation(const leaf *state) {
    tdb_read_operation(tdb_packed_text(state->value), state->rows);
    return true;
}

/* The types of A, B, C and D; then the one or two that are multiplied. */
static bool read_types(const leaf *state) {
    static const uint8_t traits[] = {TDB_TRAIT_TYPE_A, TDB_TRAIT_TYPE_B,     TDB_TRAIT_TYPE_C,
                                     TDB_TRAIT_TYPE_D, TDB_TRAIT_MULTIPLY_A, TDB_TRAIT_MULTIPLY_B};
    const uint32_t count = tdb_packed_length(state->value);
    if (count < 4 || count > TDB_COUNT(traits)) {
        return false;
    }
    state->reader->is_of_hipblaslt |= count > 4;
    for (size_t each = 0; each < (count > 4 ? TDB_COUNT(traits) : 4); each++) {
        const tdb_packed *name = tdb_packed_at(state->value, each < count ? each : count - 1);
        add(state, TDB_TRAIT_SERVES, traits[each], type_of(state, name, each % 2));
    }
    return true;
}

static bool read_type(const leaf *state) {
    return add(state, TDB_TRAIT_SERVES, state->subject, type_of(state, state->value, 0));
}

static bool read_switch(const leaf *state) {
    if (!is_number(state->value)) {
        return false;
    }
    const int64_t value = state->value->integer;
    state->reader->is_of_hipblaslt |= state->subject == TDB_TRAIT_GROUPED;
    switch (state->subject) {
    case TDB_TRAIT_SPARSE:
        return value >= 0 && value <= 2 && add(state, TDB_TRAIT_SERVES, state->subject, value);
    case TDB_TRAIT_ALPHA_VECTOR:
        return add(state, TDB_TRAIT_SERVES, state->subject, value & 1);
    default:
        return add(state, TDB_TRAIT_SERVES, state->subject,
                   (value != 0) != (state->subject == TDB_TRAIT_POINTER_ARRAY));
    }
}

static bool read_scale(const leaf *state) {
    const bool is_scalar =
        tdb_packed_says(state->value, "Scalar") || tdb_packed_integer(state->value, 0) != 0;
    const tdb_scale other =
        tdb_packed_says(state->value, "Vector") ? TDB_SCALE_VECTOR : TDB_SCALE_NONE;
    return add(state, TDB_TRAIT_SERVES, TDB_TRAIT_SCALE_AB, is_scalar ? TDB_SCALE_SCALAR : other);
}

static bool read_math(const leaf *state) {
    const bool is_xf32 = tdb_packed_says(state->value, "XFloat32");
    return (is_xf32 || tdb_packed_says(state->value, "Float")) &&
           add(state, TDB_TRAIT_SERVES, TDB_TRAIT_XF32, is_xf32);
}

/* A problem's block scales are taken to be the usual ones: an E8M0 for 32 elements. */
static bool read_block(const leaf *state) {
    const int64_t size = tdb_packed_integer(state->value, -1);
    if (size != 0 && size != USUAL_BLOCK) {
        return size > 0 && add(state, TDB_CONSTANT, 0, false);
    }
    return add(state, TDB_TRAIT_SERVES, state->subject, size != 0);
}

static bool read_block_type(const leaf *state) {
    return tdb_text_contains(tdb_packed_text(state->value), "E8") ||
           add(state, TDB_TRAIT_SERVES, state->subject, false);
}

static bool read_activation_set(const leaf *state) {
    const int set =
        tdb_packed_says(state->value, "All") + 2 * tdb_packed_says(state->value, "Hipblaslt_all");
    return (set != 0 || tdb_packed_says(state->value, "None")) &&
           add(state, TDB_TRAIT_SERVES, TDB_TRAIT_ACTIVATION, set);
}

/* Adds a condition whose value has a bit for each item of the list. */
static bool read_set(const leaf *state, unsigned kind,
                     unsigned (*bit_of)(const leaf *state, const tdb_packed *item)) {
    if (!tdb_packed_is(state->value, TDB_PACKED_ARRAY)) {
        return false;
    }
    uint32_t bits = 0;
    const tdb_packed *item = state->value + 1;
    for (uint32_t left = state->value->count; left > 0; left--, item = tdb_packed_next(item)) {
        const unsigned bit = bit_of(state, item);
        bits |= bit < 32 ? 1U << bit : 0;
    }
    return add(state, kind, 0, bits);
}

static unsigned bit_of_activation(const leaf *state, const tdb_packed *item) {
    static const tdb_text words[] = {
        WORD("None"),  WORD("Relu"),    WORD("Gelu"),        WORD("Silu"),
        WORD("Clamp"), WORD("Sigmoid"), [9] = WORD("Drelu"), WORD("Dgelu")};
    (void)state;
    for (unsigned bit = 0; bit < TDB_COUNT(words); bit++) {
        if (words[bit].length > 0 && is_word(tdb_packed_text(item), words[bit])) {
            return bit;
        }
    }
    return 0;
}

static unsigned bit_of_type(const leaf *state, const tdb_packed *item) {
    return type_of(state, item, 0);
}

/* The files count A, B, C and D, and a problem D, A and B. */
static unsigned bit_of_source(const leaf *state, const tdb_packed *item) {
    static const unsigned bits[] = {1, 2, 3, 0};
    (void)state;
    const int64_t matrix = tdb_packed_integer(item, -1);
    return bits[matrix >= 0 && matrix < TDB_MATRIX_COUNT ? matrix : TDB_MATRIX_C];
}

static bool read_activations(const leaf *state) {
    return read_set(state, TDB_ACTIVATION_IN, bit_of_activation);
}

static bool read_bias_types(const leaf *state) {
    return read_set(state, TDB_BIAS_TYPE_IN, bit_of_type);
}

static bool read_bias_sources(const leaf *state) {
    return read_set(state, TDB_BIAS_SOURCE_IN, bit_of_source);
}

static bool read_mode(const leaf *state) {
    return add(state, TDB_MODE_IS, state->subject, tdb_packed_integer(state->value, 1) != 0);
}

static bool read_unit(const leaf *state) {
    return !tdb_packed_says(state->value, "MFMA") ||
           add(state, TDB_MODE_IS, TDB_MODE_ONLY_VALU, false);
}

static bool read_processor(const leaf *state) {
    return tdb_text_starts_with(tdb_packed_text(state->value), "gfx") &&
           add(state, TDB_ARCH_IS, 0, tdb_arch_key(tdb_packed_text(state->value)));
}

static bool read_cus(const leaf *state) {
    return is_number(state->value) && state->value->integer > 0 &&
           add(state, TDB_CUS_EQUAL, 0, state->value->integer);
}

static bool read_chip(const leaf *state) {
    return is_number(state->value) && tdb_chip_bit((uint64_t)state->value->integer) != 0 &&
           add(state, TDB_CHIP_IS, 0, state->value->integer);
}

static bool read_indexed(const leaf *state) {
    const int64_t index = tdb_packed_integer(tdb_packed_get(state->predicate, "index"), -1);
    if (index < 0 || index >= TDB_LOGIC_COLUMNS ||
        !tdb_packed_is(state->value, TDB_PACKED_INTEGER)) {
        return false;
    }
    const int64_t value = state->value->integer;
    const bool always_holds = state->subject >= TDB_STRIDE_EQUAL && index == 0 && value == 1;
    return always_holds || add(state, state->subject, (unsigned)index, value);
}

static bool read_range(const leaf *state) {
    const int64_t index = tdb_packed_integer(tdb_packed_get(state->predicate, "index"), -1);
    const int64_t least = tdb_packed_integer(tdb_packed_get(state->value, "min"), 0);
    const int64_t end = tdb_packed_integer(tdb_packed_get(state->value, "max"), INT64_MAX);
    return index >= 0 && index < TDB_LOGIC_COLUMNS && tdb_packed_is(state->value, TDB_PACKED_MAP) &&
           (least <= 0 || add(state, TDB_SIZE_ABOVE, (unsigned)index, least - 1)) &&
           add(state, TDB_SIZE_BELOW, (unsigned)index, end);
}

static bool read_multiple(const leaf *state) {
    return is_number(state->value) &&
           add(state, TDB_SIZE_MULTIPLE, state->subject, state->value->integer);
}

static bool read_batch(const leaf *state) {
    return is_number(state->value) &&
           add(state, TDB_SIZE_EQUAL, TDB_LOGIC_BATCH, state->value->integer);
}

static bool read_least(const leaf *state) {
    return is_number(state->value) &&
           (state->value->integer <= 1 ||
            add(state, TDB_SIZE_ABOVE, state->subject, state->value->integer - 1));
}

static bool read_intensity(const leaf *state) {
    const double intensity = tdb_packed_real(state->value);
    return intensity > 0 && intensity < 1e15 &&
           add(state, state->subject, 0, (int64_t)(intensity * 1000 + 0.5));
}

static bool read_loads(const leaf *state) {
    const tdb_packed *const lines[] = {tdb_packed_get(state->value, "DUorMT0"),
                                       tdb_packed_get(state->value, "DUorMT1")};
    const tdb_packed *const shifts[] = {tdb_packed_get(state->value, "ShiftPtrElemA"),
                                        tdb_packed_get(state->value, "ShiftPtrElemB")};
    return is_number(lines[0]) && is_number(lines[1]) && is_number(shifts[0]) &&
           is_number(shifts[1]) &&
           add(state, TDB_WITHIN_REACH, TDB_MATRIX_A,
               tdb_pair(lines[0]->integer, shifts[0]->integer)) &&
           add(state, TDB_WITHIN_REACH, TDB_MATRIX_B,
               tdb_pair(lines[1]->integer, shifts[1]->integer));
}

static bool read_reach(const leaf *state) {
    return is_number(state->value) &&
           add(state, TDB_WITHIN_REACH, state->subject, tdb_pair(state->value->integer, 0));
}

static bool read_depth(const leaf *state) {
    const tdb_packed *value = state->value;
    if (is_number(value)) {
        return add(state, TDB_SIZE_ABOVE, TDB_LOGIC_K, value->integer - 1);
    }
    return has_numbers(state, 2) &&
           add(state, TDB_SPLIT_DEPTH, 0, tdb_pair(value[1].integer, value[2].integer));
}

/* Its first two numbers, like the synchronizer's, repeat the solution's tile. */
static bool read_workgroups(const leaf *state) {
    return has_numbers(state, 3) && add(state, TDB_WORKGROUP_COUNT, 0, state->value[3].integer);
}

static bool read_synchronizer(const leaf *state) {
    const bool has_split = has_numbers(state, 6);
    if (!has_split && !has_numbers(state, 5)) {
        return false;
    }
    const tdb_packed *numbers = state->value + 1;
    if (has_split && (numbers[5].integer == 1 || numbers[5].integer == -1)) {
        return true;
    }
    const int64_t last = has_split ? numbers[4].integer : numbers[4].integer / WAVE;
    return (numbers[2].integer | numbers[3].integer | last) >= 0 &&
           add(state, TDB_SYNCHRONIZER_FITS, has_split,
               tdb_product_of(numbers[2].integer * numbers[3].integer, last));
}

static bool read_xcc(const leaf *state) {
    const tdb_packed *value = state->value;
    return has_numbers(state, 2) &&
           (value[1].integer == 1 ||
            add(state, TDB_XCC_SUITS, 0, tdb_pair(value[1].integer, value[2].integer)));
}

/* Older files repeat the solution's numbers here, and count no whole tiles. */
static bool read_workspace(const leaf *state) {
    const tdb_workspace_rule of_hipblaslt =
        state->value != NULL ? TDB_WORKSPACE_IN_ELEMENTS : TDB_WORKSPACE_IN_TILES;
    return add(state, TDB_WORKSPACE_FITS,
               state->reader->is_of_hipblaslt ? of_hipblaslt : TDB_WORKSPACE_OF_ROCBLAS, 0);
}

static bool read_launch(const leaf *state) {
    return add(state, TDB_LAUNCH_FITS, 0, 0);
}

static bool read_factor(const leaf *state) {
    int64_t number = tdb_packed_integer(state->value, 0);
    tdb_text_to_integer(tdb_packed_text(state->value), &number);
    if (number != 1 && number != -1) {
        return tdb_packed_says(state->value, "Any");
    }
    return add(state, TDB_FACTOR_IS, state->subject,
               number == 1 ? TDB_FACTOR_ONE : TDB_FACTOR_MINUS_ONE);
}

static bool read_beta(const leaf *state) {
    return add(state, TDB_FACTOR_IS, true, state->subject);
}

static bool read_same_strides(const leaf *state) {
    for (unsigned index = 1; index <= state->subject; index++) {
        add(state, TDB_SAME_STRIDES, index, 0);
    }
    return true;
}

/* The first are in the order in which hipBLASLt's solutions have them. */
static const struct {
    tdb_text name;
    bool (*read)(const leaf *state);
    unsigned subject;
} rules[] = {
    {WORD("OperationIdentifierEqual"), read_operation, 0},
    {WORD("BiasDataTypeWhiteList"), read_bias_types, 0},
    {WORD("BiasSrcWhiteList"), read_bias_sources, 0},
    {WORD("AmaxDCheck"), read_switch, TDB_TRAIT_AMAX},
    {WORD("ActivationEnumWhiteList"), read_activations, 0},
    {WORD("TypesEqual"), read_types, 0},
    {WORD("HighPrecisionAccumulate"), read_switch, TDB_TRAIT_WIDE_SUM},
    {WORD("Activation"), read_activation_set, 0},
    {WORD("ActivationComputeType"), read_type, TDB_TRAIT_ACTIVATION_COMPUTE},
    {WORD("ActivationNoGuard"), read_switch, TDB_TRAIT_NO_GUARD},
    {WORD("UseGradient"), read_switch, TDB_TRAIT_GRADIENT},
    {WORD("UseBias"), read_switch, TDB_TRAIT_BIAS},
    {WORD("UseE"), read_switch, TDB_TRAIT_AUX},
    {WORD("DataTypeE"), read_type, TDB_TRAIT_AUX_TYPE},
    {WORD("StridedBatched"), read_switch, TDB_TRAIT_POINTER_ARRAY},
    {WORD("GroupedGemm"), read_switch, TDB_TRAIT_GROUPED},
    {WORD("UseScaleAB"), read_scale, 0},
    {WORD("UseScaleCD"), read_switch, TDB_TRAIT_SCALE_CD},
    {WORD("UseScaleAlphaVec"), read_switch, TDB_TRAIT_ALPHA_VECTOR},
    {WORD("Sparse"), read_switch, TDB_TRAIT_SPARSE},
    {WORD("F32XdlMathOp"), read_math, 0},
    {WORD("SupportDeviceUserArguments"), read_switch, TDB_TRAIT_USER_ARGUMENTS},
    {WORD("SwizzleTensorA"), read_switch, TDB_TRAIT_SWIZZLE_A},
    {WORD("SwizzleTensorB"), read_switch, TDB_TRAIT_SWIZZLE_B},
    {WORD("StochasticRounding"), read_mode, TDB_MODE_STOCHASTIC_ROUNDING},
    {WORD("WorkgroupNumberCheck"), read_workgroups, 0},
    {WORD("LeadingFree0SizesGreaterOrEqual"), read_least, TDB_LOGIC_M},
    {WORD("LeadingFree1SizesGreaterOrEqual"), read_least, TDB_LOGIC_N},
    {WORD("KernelLanguageCompatible"), read_constant, true},
    {WORD("ArithmeticUnitCompatible"), read_unit, 0},
    {WORD("BufferLoadOffsetLimitCheck"), read_loads, 0},
    {WORD("BufferLoadOffsetLimitCheck_Beta"), read_reach, TDB_MATRIX_C},
    {WORD("BufferStoreOffsetLimitCheck"), read_reach, TDB_MATRIX_D},
    {WORD("GlobalSplitUCheckMinK"), read_depth, 0},
    {WORD("WorkgroupMappingXCCCheck"), read_xcc, 0},
    {WORD("WorkspaceCheck"), read_workspace, 0},
    {WORD("Processor"), read_processor, 0},
    {WORD("CUCount"), read_cus, 0},
    {WORD("TruePred"), read_constant, true},
    {WORD("StrideAEqual"), read_indexed, TDB_STRIDE_EQUAL + TDB_MATRIX_A},
    {WORD("StrideBEqual"), read_indexed, TDB_STRIDE_EQUAL + TDB_MATRIX_B},
    {WORD("StrideCEqual"), read_indexed, TDB_STRIDE_EQUAL + TDB_MATRIX_C},
    {WORD("StrideDEqual"), read_indexed, TDB_STRIDE_EQUAL + TDB_MATRIX_D},
    {WORD("Free0SizeMultiple"), read_multiple, TDB_LOGIC_M},
    {WORD("Free1SizeMultiple"), read_multiple, TDB_LOGIC_N},
    {WORD("BoundSizeMultiple"), read_multiple, TDB_LOGIC_K},
    {WORD("BatchSizeMultiple"), read_multiple, TDB_LOGIC_BATCH},
    {WORD("BatchSizeEqual"), read_batch, 0},
    {WORD("SizeEqual"), read_indexed, TDB_SIZE_EQUAL},
    {WORD("SizeGreaterThan"), read_indexed, TDB_SIZE_ABOVE},
    {WORD("SizeLessThan"), read_indexed, TDB_SIZE_BELOW},
    {WORD("SizeMultiple"), read_indexed, TDB_SIZE_MULTIPLE},
    {WORD("SizeInRange"), read_range, 0},
    {WORD("AIGreaterThanEqual"), read_intensity, TDB_INTENSITY_FROM},
    {WORD("AILessThanEqual"), read_intensity, TDB_INTENSITY_UP_TO},
    {WORD("SynchronizerSizeCheck"), read_synchronizer, 0},
    {WORD("LaunchLimits"), read_launch, 0},
    {WORD("DeterministicMode"), read_mode, TDB_MODE_DETERMINISTIC},
    {WORD("CEqualsD"), read_mode, TDB_MODE_IN_PLACE},
    {WORD("IsAPU"), read_mode, TDB_MODE_APU},
    {WORD("Fp16AltImpl"), read_mode, TDB_MODE_ALTERNATE_FP16},
    {WORD("Fp16AltImplRound"), read_mode, TDB_MODE_ALTERNATE_ROUNDING},
    {WORD("CUEfficiency"), read_mode, TDB_MODE_CU_EFFICIENCY},
    {WORD("ExperimentalGrid"), read_mode, TDB_MODE_GRID_TABLES},
    {WORD("ExperimentalDTree"), read_mode, TDB_MODE_DECISION_TREES},
    {WORD("ExperimentalStreamK"), read_mode, TDB_MODE_STREAM_K_TABLES},
    {WORD("ExperimentalMLP"), read_mode, TDB_MODE_NETWORKS},
    {WORD("AlphaValue"), read_factor, false},
    {WORD("BetaValue"), read_factor, true},
    {WORD("BetaZero"), read_beta, TDB_FACTOR_ZERO},
    {WORD("BetaOne"), read_beta, TDB_FACTOR_ONE},
    {WORD("LDCEqualsLDD"), read_same_strides, 1},
    {WORD("CDStridesEqual"), read_same_strides, 2},
    {WORD("MXBlockA"), read_block, TDB_TRAIT_BLOCK_SCALE_A},
    {WORD("MXBlockB"), read_block, TDB_TRAIT_BLOCK_SCALE_B},
    {WORD("DataTypeMXSA"), read_block_type, TDB_TRAIT_BLOCK_SCALE_A},
    {WORD("DataTypeMXSB"), read_block_type, TDB_TRAIT_BLOCK_SCALE_B},
    {WORD("TargetProcessor"), read_processor, 0},
    {WORD("PciChipId"), read_chip, 0},
    {WORD("PciChipID"), read_chip, 0},
    {WORD("PersistentKernelCheck"), read_constant, true},
    {WORD("EqualityMatching"), read_constant, true},
    {WORD("RangeMatching"), read_constant, true},
    {WORD("PredictionMatching"), read_constant, true},
    {WORD("GridBasedMatching"), read_constant, true},
    {WORD("FreeSizeMatching"), read_constant, true},
    {WORD("FalsePred"), read_constant, false},
};

void tdb_read_leaf_predicate(tdb_predicate_reader *reader, const tdb_packed *predicate,
                             tdb_buffer *rows) {
    const tdb_text name = tdb_packed_text(tdb_packed_get(predicate, "type"));
    size_t rule = reader->last_found;
    bool is_found = false;
    for (size_t tried = 0; tried < TDB_COUNT(rules) && !is_found; tried++) {
        rule = rule + 1 < TDB_COUNT(rules) ? rule + 1 : 0;
        is_found = is_word(name, rules[rule].name);
    }
    reader->last_found = rule;
    const leaf state = {reader, predicate, tdb_packed_get(predicate, "value"), rules[rule].subject,
                        rows};
    if (!is_found || !rules[rule].read(&state)) {
        tdb_add_condition(rows, TDB_UNKNOWN_CONDITION, 0, tdb_add_word(&reader->words, name));
    }
}
