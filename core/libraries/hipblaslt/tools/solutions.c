/* Reads the values and conditions of a logic file's solutions. */
#include "libraries/hipblaslt/tools/solutions.h"

#include "libraries/hipblaslt/lookup/request.h"

#define KEY(string)                                                                                \
    { string, sizeof(string) - 1 }

static const struct {
    tdb_text key;
    uint8_t value;
    uint8_t length; /* of a list; 0 for a number */
    int8_t fallback;
} numbers[] = {
    {KEY("MacroTile0"), TDB_SOLUTION_TILE_M, 0, 0},
    {KEY("MacroTile1"), TDB_SOLUTION_TILE_N, 0, 0},
    {KEY("DepthU"), TDB_SOLUTION_DEPTH, 0, -1},
    {KEY("MatrixInstruction"), TDB_SOLUTION_INSTRUCTION, 4, 0},
    {KEY("WorkGroup"), TDB_SOLUTION_WORKGROUP, 3, 0},
    {KEY("GlobalSplitU"), TDB_SOLUTION_SPLIT, 0, 1},
    {KEY("StreamK"), TDB_SOLUTION_STREAM_K, 0, 0},
    {KEY("GlobalReadVectorWidthA"), TDB_SOLUTION_READ_WIDTH_A, 0, -1},
    {KEY("GlobalReadVectorWidthB"), TDB_SOLUTION_READ_WIDTH_B, 0, -1},
    {KEY("AssertFree0ElementMultiple"), TDB_SOLUTION_MULTIPLE_M, 0, 1},
    {KEY("AssertFree1ElementMultiple"), TDB_SOLUTION_MULTIPLE_N, 0, 1},
    {KEY("AssertSummationElementMultiple"), TDB_SOLUTION_MULTIPLE_K, 0, 1},
    {KEY("WorkGroupMappingXCC"), TDB_SOLUTION_XCC, 0, 1},
    {KEY("WorkGroupMappingXCCGroup"), TDB_SOLUTION_XCC_GROUP, 0, -1},
    {KEY("_WorkspaceSizePerElemC"), TDB_SOLUTION_WORKSPACE_C, 0, 0},
    {KEY("_WorkspaceSizePerElemBias"), TDB_SOLUTION_WORKSPACE_BIAS, 0, 0},
};

/* Where a solution has one of these, the build takes it in place of the key above. */
static const struct {
    const char *key;
    uint8_t value;
} overriding[] = {
    {"_DepthU", TDB_SOLUTION_DEPTH},
    {"GlobalLoadVectorWidthA", TDB_SOLUTION_READ_WIDTH_A},
    {"GlobalLoadVectorWidthB", TDB_SOLUTION_READ_WIDTH_B},
};

/* By tdb_condition_kind. */
static const char *const assertions[TDB_ASSERTION_COUNT] = {
    "AssertSizeEqual",          "AssertSizeGreaterThan", "AssertSizeLessThan", "AssertSizeMultiple",
    "AssertStrideAEqual",       "AssertStrideBEqual",    "AssertStrideCEqual", "AssertStrideDEqual",
    "AssertAIGreaterThanEqual", "AssertAILessThanEqual"};

static const char *const name_keys[] = {"SolutionNameMin", "KernelNameMin", "CustomKernelName",
                                        "BaseName"};

bool tdb_solution_key_is_needed(tdb_text key) {
    static const tdb_text others[] = {KEY("SolutionIndex"),
                                      KEY("SolutionNameMin"),
                                      KEY("KernelNameMin"),
                                      KEY("CustomKernelName"),
                                      KEY("CustomKernel"),
                                      KEY("BaseName"),
                                      KEY("BufferLoad"),
                                      KEY("BufferStore"),
                                      KEY("_GlobalAccumulation"),
                                      KEY("StreamKAtomic"),
                                      KEY("InternalSupportParams"),
                                      KEY("BatchSizeEqual"),
                                      KEY("SynchronizerSizeCheck"),
                                      KEY("_DepthU"),
                                      KEY("GlobalLoadVectorWidthA"),
                                      KEY("GlobalLoadVectorWidthB")};
    for (size_t each = 0; each < TDB_COUNT(numbers) + TDB_COUNT(others); each++) {
        const tdb_text known =
            each < TDB_COUNT(numbers) ? numbers[each].key : others[each - TDB_COUNT(numbers)];
        if (known.length == key.length && known.start[0] == key.start[0] &&
            tdb_text_equal(known, key)) {
            return true;
        }
    }
    return tdb_text_starts_with(key, "Assert");
}

const char *tdb_built_in_default(tdb_text key) {
    static const char *const defaults[][2] = {{"AssertFree0ElementMultiple", "1"},
                                              {"AssertFree1ElementMultiple", "1"},
                                              {"AssertSummationElementMultiple", "1"},
                                              {"AssertAIGreaterThanEqual", "-1"},
                                              {"AssertAILessThanEqual", "-1"},
                                              {"GlobalSplitU", "1"},
                                              {"StreamK", "0"},
                                              {"BufferLoad", "true"},
                                              {"BufferStore", "true"},
                                              {"WorkGroupMappingXCC", "1"},
                                              {"WorkGroupMappingXCCGroup", "-1"}};
    for (size_t each = 0; each < TDB_COUNT(defaults); each++) {
        if (tdb_text_is(key, defaults[each][0])) {
            return defaults[each][1];
        }
    }
    return NULL;
}

bool tdb_is_label_key(tdb_text key) {
    static const tdb_text labels[] = {KEY("SolutionNameMin"), KEY("KernelNameMin"),
                                      KEY("BaseName"),        KEY("SolutionIndex"),
                                      KEY("SolutionUID"),     KEY("ProblemType")};
    bool is_label = false;
    for (size_t each = 0; each < TDB_COUNT(labels); each++) {
        is_label |= tdb_text_equal(key, labels[each]);
    }
    return is_label;
}

tdb_text tdb_solution_name(const tdb_node *solution) {
    for (size_t each = 0; each < TDB_COUNT(name_keys); each++) {
        const tdb_node *name = tdb_node_get(solution, name_keys[each]);
        if (tdb_node_is(name, TDB_NODE_SCALAR) && name->text.length > 0) {
            return name->text;
        }
    }
    return tdb_text_of("");
}

typedef struct {
    const tdb_logic *logic;
    const tdb_node *solution;
    tdb_buffer *conditions;
    tdb_error *error;
    int32_t values[TDB_SOLUTION_VALUE_COUNT];
} solution_reader;

static const tdb_node *parameter(const solution_reader *reader, const char *key) {
    const tdb_node *node = tdb_logic_parameter(reader->logic, reader->solution, key);
    return tdb_node_is_null(node) ? NULL : node;
}

/* Leaves `value` alone when there is no node. False and true count as 0 and 1, as in Python. */
static tdb_status read_integer(const solution_reader *reader, const char *key, const tdb_node *node,
                               int64_t limit, int64_t *value) {
    bool flag = false;
    if (node == NULL ||
        (tdb_text_to_integer(node->text, value) && *value >= -limit && *value <= limit)) {
        return TDB_OK;
    }
    if (!tdb_text_to_flag(node->text, &flag)) {
        return TDB_FAIL_AT(reader->logic, node, reader->error,
                           "%s must be a whole number, not '%.*s'", key, TDB_SHOWN(node->text));
    }
    *value = flag;
    return TDB_OK;
}

static tdb_status read_numbers(solution_reader *reader) {
    for (size_t each = 0; each < TDB_COUNT(numbers); each++) {
        const char *key = numbers[each].key.start;
        const tdb_node *node = parameter(reader, key);
        for (size_t item = 0; item == 0 || item < numbers[each].length; item++) {
            int64_t value = (int64_t)numbers[each].fallback;
            TDB_TRY(read_integer(reader, key,
                                 numbers[each].length > 0 ? tdb_node_at(node, item) : node,
                                 INT32_MAX, &value));
            reader->values[numbers[each].value + item] = (int32_t)value;
        }
    }
    for (size_t each = 0; each < TDB_COUNT(overriding); each++) {
        const char *key = overriding[each].key;
        int64_t value = 0;
        TDB_TRY(read_integer(reader, key, parameter(reader, key), INT32_MAX, &value));
        if (value > 0) {
            reader->values[overriding[each].value] = (int32_t)value;
        }
    }
    return TDB_OK;
}

static bool is_set(const solution_reader *reader, const char *key, bool fallback) {
    const tdb_node *node = parameter(reader, key);
    if (node == NULL) {
        return fallback;
    }
    return node->count > 0 ||
           (node->text.length > 0 && !tdb_text_names(node->text, "false no 0 None"));
}

/* The build chooses what is -1, and takes a hand-written kernel's values from its source. */
static bool is_estimated(const solution_reader *reader) {
    static const char *const unsettled[] = {"CustomKernelName",      "CustomKernel",
                                            "SynchronizerSizeCheck", "AssertAlphaValue",
                                            "AssertBetaValue",       "AssertCEqualsD"};
    const int32_t *values = reader->values;
    const bool has_open_width =
        values[TDB_SOLUTION_READ_WIDTH_A] < 0 || values[TDB_SOLUTION_READ_WIDTH_B] < 0;
    bool is_open = values[TDB_SOLUTION_SPLIT] < 0 || (has_open_width && !reader->logic->is_classic);
    for (size_t each = 0; each < TDB_COUNT(unsettled); each++) {
        is_open |= is_set(reader, unsettled[each], false);
    }
    return is_open;
}

static tdb_status read_flags(solution_reader *reader) {
    const tdb_node *accumulation = parameter(reader, "_GlobalAccumulation");
    const tdb_node *version_node =
        tdb_node_get(parameter(reader, "InternalSupportParams"), "KernArgsVersion");
    int64_t version = !reader->logic->is_classic;
    TDB_TRY(read_integer(reader, "KernArgsVersion", version_node, INT32_MAX, &version));
    const bool streams = reader->values[TDB_SOLUTION_STREAM_K] > 0;
    reader->values[TDB_SOLUTION_FLAGS] =
        TDB_BUFFER_LOAD * is_set(reader, "BufferLoad", true) +
        TDB_BUFFER_STORE * is_set(reader, "BufferStore", true) +
        TDB_ACCUMULATES * is_set(reader, "_GlobalAccumulation", false) +
        TDB_MULTIPLE_BUFFER *
            (accumulation != NULL && tdb_text_is(accumulation->text, "MultipleBuffer")) +
        TDB_STREAM_K_ATOMIC * (streams && is_set(reader, "StreamKAtomic", false)) +
        TDB_COUNTS_WORKGROUPS * (version >= 1) + TDB_IS_ESTIMATED * is_estimated(reader);
    return TDB_OK;
}

static void add_condition(const solution_reader *reader, unsigned kind, int64_t index,
                          int64_t bound) {
    const bool always_holds =
        kind >= TDB_STRIDE_EQUAL && kind < TDB_INTENSITY_FROM && index == 0 && bound == 1;
    if (bound != -1 && !always_holds) {
        tdb_add_condition(reader->conditions, kind, (unsigned)index, bound);
    }
}

static tdb_status read_indexed(const solution_reader *reader, tdb_condition_kind kind) {
    const char *key = assertions[kind];
    const tdb_node *mapping = parameter(reader, key);
    for (size_t child = 0; tdb_node_is(mapping, TDB_NODE_MAPPING) && child < mapping->count;
         child += 2) {
        int64_t index = 0;
        int64_t bound = 0;
        TDB_TRY(read_integer(reader, key, &mapping->children[child], INT32_MAX, &index));
        TDB_TRY(read_integer(reader, key, &mapping->children[child + 1], INT64_MAX, &bound));
        if (index < 0 || index >= TDB_LOGIC_COLUMNS || mapping->count > 2 * TDB_LOGIC_COLUMNS) {
            return TDB_FAIL_AT(reader->logic, mapping, reader->error,
                               "%s takes the indices 0 to 3, once each", key);
        }
        add_condition(reader, kind, index, bound);
    }
    return TDB_OK;
}

static tdb_status read_conditions(const solution_reader *reader) {
    int64_t batch = -1;
    TDB_TRY(read_integer(reader, "BatchSizeEqual", parameter(reader, "BatchSizeEqual"), INT64_MAX,
                         &batch));
    add_condition(reader, TDB_SIZE_EQUAL, TDB_LOGIC_BATCH, batch);
    for (tdb_condition_kind kind = 0; kind < TDB_INTENSITY_FROM; kind++) {
        TDB_TRY(read_indexed(reader, kind));
    }
    for (tdb_condition_kind kind = TDB_INTENSITY_FROM; kind <= TDB_INTENSITY_UP_TO; kind++) {
        const tdb_node *node = parameter(reader, assertions[kind]);
        double intensity = 0;
        if (node != NULL && tdb_text_to_real(node->text, &intensity) && intensity > 0) {
            add_condition(reader, kind, 0,
                          (int64_t)((intensity < 1e15 ? intensity : 1e15) * 1000 + 0.5));
        }
    }
    return TDB_OK;
}

/* Older files store the workspace of all parts of a split. The build derives one part's afresh. */
static void refresh_workspace(int32_t *values, int32_t sum_bytes) {
    if (values[TDB_SOLUTION_WORKSPACE_C] == (int64_t)sum_bytes * values[TDB_SOLUTION_SPLIT] &&
        values[TDB_SOLUTION_SPLIT] > 1) {
        values[TDB_SOLUTION_WORKSPACE_C] = sum_bytes;
    }
}

tdb_status tdb_store_solution(const tdb_logic *logic, const tdb_node *solution,
                              tdb_logic_draft *draft, tdb_error *error) {
    solution_reader reader = {logic, solution, &draft->conditions, .error = error};
    TDB_TRY(read_numbers(&reader));
    refresh_workspace(reader.values,
                      (int32_t)tdb_trait_type_bits(draft->header.traits[TDB_TRAIT_COMPUTE]) / 8);
    TDB_TRY(read_flags(&reader));
    TDB_TRY(read_conditions(&reader));
    tdb_logic_draft_add_solution(draft, tdb_solution_name(solution), reader.values);
    return TDB_OK;
}
