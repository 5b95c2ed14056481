/* Finds the parts of a logic file, whatever its vintage. */
#include "libraries/hipblaslt/tools/logic.h"

#include <math.h>

#include "support/folder.h"

enum {
    SHORTEST_LIST = 9
};

const char *const tdb_logic_keys[TDB_LOGIC_PART_COUNT] = {"MinimumRequiredVersion",
                                                          "ScheduleName",
                                                          "ArchitectureName",
                                                          "DeviceNames",
                                                          "ProblemType",
                                                          "Solutions",
                                                          "IndexOrder",
                                                          "ExactLogic",
                                                          "RangeLogic",
                                                          "TileSelectionIndices",
                                                          "PerfMetric",
                                                          "LibraryType",
                                                          "DefaultSolution"};

const tdb_node *tdb_logic_get(const tdb_logic *logic, tdb_logic_part part) {
    return logic->root->kind == TDB_NODE_MAPPING ? tdb_node_get(logic->root, tdb_logic_keys[part])
                                                 : tdb_node_at(logic->root, part);
}

bool tdb_is_logic_path(const char *path) {
    tdb_text rest = tdb_text_of(path);
    while (tdb_text_contains(rest, "/")) {
        if (tdb_text_names(tdb_text_take(&rest, '/'), "Experimental")) {
            return false;
        }
    }
    return tdb_path_has_ending(path, ".yaml");
}

tdb_status tdb_logic_flag(const tdb_logic *logic, const tdb_node *mapping, const char *key,
                          bool *flag, tdb_error *error) {
    const tdb_node *node = tdb_node_get(mapping, key);
    return tdb_node_is_null(node) || tdb_text_to_flag(node->text, flag)
               ? TDB_OK
               : TDB_FAIL_AT(logic, node, error, "%s must be true or false", key);
}

static tdb_text word_from(tdb_text text, size_t offset) {
    tdb_text word = {text.start + offset, 0};
    while (offset + word.length < text.length && tdb_is_alphanumeric(word.start[word.length])) {
        word.length++;
    }
    return word;
}

static tdb_status read_hardware(tdb_logic *logic, tdb_error *error) {
    logic->architecture = tdb_node_at(logic->root, TDB_LOGIC_ARCHITECTURE);
    const tdb_node *header = logic->architecture != NULL ? logic->architecture : logic->root;
    const tdb_node *name =
        header->kind != TDB_NODE_MAPPING
            ? header
            : tdb_node_get(header, header == logic->root ? "ArchitectureName" : "Architecture");
    if (!tdb_node_is(name, TDB_NODE_SCALAR)) {
        return TDB_FAIL_AT(logic, header, error, "the file names no architecture");
    }
    logic->has_quoted_header = tdb_text_starts_with(name->text, "{");
    logic->arch = logic->has_quoted_header ? word_from(name->text, tdb_text_find(name->text, "gfx"))
                                           : name->text;
    const tdb_node *cus = tdb_node_get(header, "CUCount");
    uint64_t count = 0;
    if (!tdb_node_is_null(cus) &&
        (!tdb_text_to_unsigned(cus->text, 10, &count) || count > INT32_MAX)) {
        return TDB_FAIL_AT(logic, cus, error, "CUCount must be a whole number or null");
    }
    logic->cus = (uint32_t)count;
    return tdb_logic_flag(logic, header, "UseKdTree", &logic->uses_kd_tree, error);
}

const char *tdb_kind_name(unsigned kind) {
    static const char *const names[TDB_LOGIC_KIND_COUNT] = {
        "Equality", "Range",  "Prediction", "GridBased", "Euclidean",  "Manhattan", "Ratio",
        "JSD",      "Random", "FreeSize",   "Single",    "Unmodelled", "Unread",    "Unreadable"};
    return names[kind];
}

static tdb_logic_kind find_kind(const tdb_node *node) {
    for (tdb_logic_kind kind = 0; node != NULL && kind <= TDB_FREE_SIZE; kind++) {
        if (tdb_text_is(node->text, tdb_kind_name(kind))) {
            return kind;
        }
    }
    return node != NULL && tdb_text_is(node->text, "MeshBased") ? TDB_GRID_BASED
                                                                : TDB_LOGIC_KIND_COUNT;
}

/* Where hipBLASLt has its library type, a classic file has nothing or an fp16 variant's marker. */
static tdb_status read_kind(tdb_logic *logic, tdb_error *error) {
    const tdb_node *type = tdb_logic_get(logic, TDB_LOGIC_LIBRARY_TYPE);
    const tdb_node *last = tdb_logic_get(logic, TDB_LOGIC_DEFAULTS);
    logic->is_classic = logic->architecture != NULL &&
                        (tdb_node_is_null(type) || tdb_text_starts_with(type->text, "Fp16"));
    if (logic->is_classic && tdb_node_get(logic->problem_type, "SupportUserArgs") != NULL) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the file has hipBLASLt's ProblemType, but no LibraryType as its twelfth "
                        "item. Was it cut short?");
    }
    logic->defaults = tdb_node_is(last, TDB_NODE_MAPPING) ? last : NULL;
    const tdb_node *named = logic->is_classic ? last : type;
    logic->kind =
        logic->is_classic && !tdb_node_is(last, TDB_NODE_SCALAR) ? TDB_EUCLIDEAN : find_kind(named);
    return logic->kind != TDB_LOGIC_KIND_COUNT
               ? TDB_OK
               : TDB_FAIL_AT(logic, named != NULL ? named : logic->root, error,
                             "LibraryType must be Equality, GridBased, Range, FreeSize, Prediction "
                             "or a distance such as Euclidean");
}

/* GridBased tables do not go by speed, and so take anything for it. */
static bool read_speed(const tdb_logic *logic, const tdb_node *node, double *speed) {
    const bool is_negative = node != NULL && tdb_text_starts_with(node->text, "-");
    const tdb_text size = node != NULL ? tdb_text_from(node->text, is_negative) : tdb_text_of("");
    const bool is_infinite = tdb_text_names(size, ".inf +.inf inf");
    const bool is_number = is_infinite || tdb_text_to_real(size, speed);
    *speed = is_infinite ? HUGE_VAL : *speed;
    *speed = is_negative ? -*speed : *speed;
    return is_number || logic->kind == TDB_GRID_BASED;
}

static tdb_status read_row(const tdb_logic *logic, const tdb_node *node, tdb_logic_row *row,
                           tdb_error *error) {
    const size_t needed = tdb_row_width(logic->kind);
    const tdb_node *size = tdb_node_at(node, 0);
    const tdb_node *solution = tdb_node_at(tdb_node_at(node, 1), 0);
    uint64_t position = 0;
    bool sound = solution != NULL && tdb_text_to_unsigned(solution->text, 10, &position);
    for (size_t column = 0; sound && column < needed; column++) {
        const tdb_node *number = tdb_node_at(size, column);
        sound = number != NULL && tdb_text_to_integer(number->text, &row->size[column]);
    }
    if (!sound || !read_speed(logic, tdb_node_at(tdb_node_at(node, 1), 1), &row->speed)) {
        return TDB_FAIL_AT(logic, node, error,
                           "a row must be [[%zu whole numbers], [solution, speed]]", needed);
    }
    for (size_t column = 0; column < needed; column++) {
        if (row->size[column] < -(logic->kind == TDB_RANGE) ||
            row->size[column] > TDB_MAX_ROW_SIZE) {
            return TDB_FAIL_AT(logic, node, error, "a row's sizes must be from 0 to 2^60");
        }
    }
    if (position >= logic->solutions->count) {
        return TDB_FAIL_AT(
            logic, solution, error,
            "the row names solution %.*s, but positions count from 0 and there are %u",
            TDB_SHOWN(solution->text), logic->solutions->count);
    }
    row->source = (tdb_row_source){(uint32_t)logic->row_count, (uint16_t)position, 0};
    return TDB_OK;
}

static tdb_status read_rows(tdb_logic *logic, tdb_error *error) {
    const tdb_node *table = tdb_logic_get(logic, TDB_LOGIC_ROWS);
    if (tdb_node_is_null(table) || !tdb_kind_has_rows(logic->kind)) {
        return TDB_OK;
    }
    if (table->kind != TDB_NODE_SEQUENCE) {
        return TDB_FAIL_AT(logic, table, error, "ExactLogic must be a list of rows, or null");
    }
    logic->table = table;
    logic->rows = TDB_NEW(&logic->arena, tdb_logic_row, table->count);
    TDB_TRY(logic->rows != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    for (; logic->row_count < table->count; logic->row_count++) {
        TDB_TRY(read_row(logic, &table->children[logic->row_count], &logic->rows[logic->row_count],
                         error));
    }
    return TDB_OK;
}

static tdb_status read_parts(tdb_logic *logic, tdb_error *error) {
    const tdb_node *root = logic->root;
    logic->problem_type = tdb_logic_get(logic, TDB_LOGIC_PROBLEM_TYPE);
    logic->solutions = tdb_logic_get(logic, TDB_LOGIC_SOLUTIONS);
    if (!tdb_node_is(logic->problem_type, TDB_NODE_MAPPING) ||
        !tdb_node_is(logic->solutions, TDB_NODE_SEQUENCE)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "this is not a logic file: it has no ProblemType and Solutions");
    }
    if (root->kind == TDB_NODE_SEQUENCE && root->count < SHORTEST_LIST) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the file has %u of a logic file's %d or more items. Was it cut short?",
                        root->count, SHORTEST_LIST);
    }
    if (logic->solutions->count > TDB_MAX_CONFIGS) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "the file has more than the limit of %u solutions",
                        TDB_MAX_CONFIGS);
    }
    for (size_t position = 0; position < logic->solutions->count; position++) {
        const tdb_node *solution = &logic->solutions->children[position];
        if (solution->kind != TDB_NODE_MAPPING) {
            return TDB_FAIL_AT(logic, solution, error, "a solution must be a mapping");
        }
    }
    TDB_TRY(read_hardware(logic, error));
    TDB_TRY(read_kind(logic, error));
    return read_rows(logic, error);
}

tdb_status tdb_logic_read(const char *path, tdb_text text, tdb_yaml_filter needs, tdb_logic *logic,
                          tdb_error *error) {
    *logic = (tdb_logic){.path = path, .text = text};
    TDB_TRY(tdb_yaml_parse(text, path, needs, &logic->arena, &logic->root, error));
    return tdb_blame(read_parts(logic, error), error, path, 0);
}

tdb_status tdb_logic_locate(const tdb_host *host, tdb_logic *logic, tdb_error *error) {
    const tdb_text folder = {logic->path, (size_t)(tdb_path_name(logic->path) - logic->path)};
    const char *typed =
        tdb_arena_copy(&logic->arena, folder.length > 0 ? folder : tdb_text_of("."));
    TDB_TRY(typed != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    tdb_path storage;
    tdb_text whole = tdb_text_of(tdb_host_resolve(host, typed, &storage));
    whole.length -= tdb_text_ends_with(whole, "/");
    logic->folder = tdb_arena_copy(&logic->arena, whole);
    return logic->folder != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
}

tdb_status tdb_logic_open(const tdb_host *host, const char *path, tdb_logic *logic,
                          tdb_error *error) {
    *logic = (tdb_logic){0};
    tdb_text text;
    TDB_TRY(tdb_host_map(host, path, &text, error));
    const tdb_status status = tdb_logic_read(path, text, NULL, logic, error);
    logic->is_mapped = true;
    return status == TDB_OK ? tdb_logic_locate(host, logic, error) : status;
}

void tdb_logic_close(const tdb_host *host, tdb_logic *logic) {
    if (logic->is_mapped) {
        tdb_host_unmap(host, logic->text);
    }
    tdb_arena_free(&logic->arena);
    *logic = (tdb_logic){0};
}

tdb_table_purpose tdb_logic_purpose(const tdb_logic *logic) {
    const tdb_node *metric = tdb_logic_get(logic, TDB_LOGIC_METRIC);
    if (logic->is_classic && !tdb_node_is_null(tdb_logic_get(logic, TDB_LOGIC_LIBRARY_TYPE))) {
        return TDB_FOR_ALTERNATE_FP16;
    }
    return metric != NULL && tdb_text_is(metric->text, "ExperimentalStreamK") ? TDB_FOR_STREAM_K
                                                                              : TDB_FOR_ANY_CALL;
}

const char *tdb_logic_vintage(const tdb_logic *logic) {
    if (logic->architecture == NULL) {
        return "dict";
    }
    return logic->is_classic ? "classic" : "list";
}

const tdb_node *tdb_logic_parameter(const tdb_logic *logic, const tdb_node *solution,
                                    const char *key) {
    const tdb_node *own = tdb_node_get(solution, key);
    return own != NULL ? own : tdb_node_get(logic->defaults, key);
}
