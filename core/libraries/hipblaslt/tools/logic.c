#include "libraries/hipblaslt/tools/logic.h"

enum {
    ARCHITECTURE = 2,
    PROBLEM_TYPE = 4,
    SOLUTIONS = 5,
    EXACT_LOGIC = 7,
    SHORTEST_LIST = 9,
    LIBRARY_TYPE = 11,
    DEFAULT_SOLUTION = 12, /* in a classic file, the distance */
};

static const tdb_yaml *part(const tdb_logic *logic, size_t position, const char *key) {
    return logic->root->kind == TDB_YAML_MAPPING ? tdb_yaml_get(logic->root, key)
                                                 : tdb_yaml_at(logic->root, position);
}

tdb_status tdb_logic_flag(const tdb_logic *logic, const tdb_yaml *mapping, const char *key,
                          bool *flag, tdb_error *error) {
    const tdb_yaml *node = tdb_yaml_get(mapping, key);
    return tdb_yaml_is_null(node) || tdb_text_to_flag(node->text, flag)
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
    logic->architecture = tdb_yaml_at(logic->root, ARCHITECTURE);
    const tdb_yaml *header = logic->architecture != NULL ? logic->architecture : logic->root;
    const tdb_yaml *name =
        header->kind != TDB_YAML_MAPPING
            ? header
            : tdb_yaml_get(header, header == logic->root ? "ArchitectureName" : "Architecture");
    if (!tdb_yaml_is(name, TDB_YAML_SCALAR)) {
        return TDB_FAIL_AT(logic, header, error, "the file names no architecture");
    }
    logic->has_quoted_header = tdb_text_starts_with(name->text, "{");
    logic->arch = logic->has_quoted_header ? word_from(name->text, tdb_text_find(name->text, "gfx"))
                                           : name->text;
    const tdb_yaml *cus = tdb_yaml_get(header, "CUCount");
    uint64_t count = 0;
    if (!tdb_yaml_is_null(cus) &&
        (!tdb_text_to_unsigned(cus->text, 10, &count) || count > INT32_MAX)) {
        return TDB_FAIL_AT(logic, cus, error, "CUCount must be a whole number or null");
    }
    logic->cus = (uint32_t)count;
    return tdb_logic_flag(logic, header, "UseKdTree", &logic->uses_kd_tree, error);
}

static const char *find_kind(const tdb_yaml *node) {
    static const char *const kinds[] = {"Equality",  "GridBased", "Range", "FreeSize", "Prediction",
                                        "Euclidean", "Manhattan", "Ratio", "JSD",      "Random"};
    for (size_t position = 0; node != NULL && position < TDB_COUNT(kinds); position++) {
        if (tdb_text_is(node->text, kinds[position])) {
            return kinds[position];
        }
    }
    return node != NULL && tdb_text_is(node->text, "MeshBased") ? "GridBased" : NULL;
}

/* Where hipBLASLt has its library type, a classic file has nothing or an fp16 variant's marker. */
static tdb_status read_kind(tdb_logic *logic, tdb_error *error) {
    const tdb_yaml *type = part(logic, LIBRARY_TYPE, "LibraryType");
    const tdb_yaml *last = part(logic, DEFAULT_SOLUTION, "DefaultSolution");
    logic->is_classic = logic->architecture != NULL &&
                        (tdb_yaml_is_null(type) || tdb_text_starts_with(type->text, "Fp16"));
    logic->defaults = tdb_yaml_is(last, TDB_YAML_MAPPING) ? last : NULL;
    const tdb_yaml *named = logic->is_classic ? last : type;
    logic->kind =
        logic->is_classic && !tdb_yaml_is(last, TDB_YAML_SCALAR) ? "Euclidean" : find_kind(named);
    return logic->kind != NULL
               ? TDB_OK
               : TDB_FAIL_AT(logic, named != NULL ? named : logic->root, error,
                             "LibraryType must be Equality, GridBased, Range, FreeSize, Prediction "
                             "or a distance such as Euclidean");
}

static tdb_status read_row(const tdb_logic *logic, const tdb_yaml *node, tdb_logic_row *row,
                           tdb_error *error) {
    const size_t needed = tdb_same(logic->kind, "Range") ? 8 : 4;
    const tdb_yaml *size = tdb_yaml_at(node, 0);
    const tdb_yaml *solution = tdb_yaml_at(tdb_yaml_at(node, 1), 0);
    uint64_t position = 0;
    bool sound = solution != NULL && tdb_text_to_unsigned(solution->text, 10, &position);
    for (size_t column = 0; sound && column < needed; column++) {
        const tdb_yaml *number = tdb_yaml_at(size, column);
        sound = number != NULL && tdb_text_to_integer(number->text, &row->size[column]);
    }
    if (!sound) {
        return TDB_FAIL_AT(logic, node, error,
                           "a row must be [[%zu whole numbers], [solution, speed]]", needed);
    }
    if (position >= logic->solutions->count) {
        return TDB_FAIL_AT(
            logic, solution, error,
            "the row names solution %.*s, but positions count from 0 and there are %u",
            TDB_SHOWN(solution->text), logic->solutions->count);
    }
    row->solution = (uint32_t)position;
    row->line = node->line;
    return TDB_OK;
}

static tdb_status read_rows(tdb_logic *logic, tdb_error *error) {
    const tdb_yaml *table = part(logic, EXACT_LOGIC, "ExactLogic");
    if (tdb_yaml_is_null(table)) {
        return TDB_OK;
    }
    if (table->kind != TDB_YAML_SEQUENCE) {
        return TDB_FAIL_AT(logic, table, error, "ExactLogic must be a list of rows, or null");
    }
    logic->rows = TDB_NEW(&logic->arena, tdb_logic_row, table->count);
    TDB_TRY(logic->rows != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    for (; logic->row_count < table->count; logic->row_count++) {
        TDB_TRY(read_row(logic, &table->children[logic->row_count], &logic->rows[logic->row_count],
                         error));
    }
    return TDB_OK;
}

static tdb_status read_parts(tdb_logic *logic, tdb_error *error) {
    const tdb_yaml *root = logic->root;
    logic->problem_type = part(logic, PROBLEM_TYPE, "ProblemType");
    logic->solutions = part(logic, SOLUTIONS, "Solutions");
    if (!tdb_yaml_is(logic->problem_type, TDB_YAML_MAPPING) ||
        !tdb_yaml_is(logic->solutions, TDB_YAML_SEQUENCE)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "this is not a logic file: it has no ProblemType and Solutions");
    }
    if (root->kind == TDB_YAML_SEQUENCE && root->count < SHORTEST_LIST) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the file has %u of a logic file's %d or more items. Was it cut short?",
                        root->count, SHORTEST_LIST);
    }
    for (size_t position = 0; position < logic->solutions->count; position++) {
        const tdb_yaml *solution = &logic->solutions->children[position];
        if (solution->kind != TDB_YAML_MAPPING) {
            return TDB_FAIL_AT(logic, solution, error, "a solution must be a mapping");
        }
    }
    TDB_TRY(read_hardware(logic, error));
    TDB_TRY(read_kind(logic, error));
    return read_rows(logic, error);
}

tdb_status tdb_logic_open(const tdb_host *host, const char *path, tdb_logic *logic,
                          tdb_error *error) {
    *logic = (tdb_logic){.path = path};
    TDB_TRY(tdb_host_map(host, path, &logic->text, error));
    TDB_TRY(tdb_yaml_parse(logic->text, path, &logic->arena, &logic->root, error));
    return tdb_blame(read_parts(logic, error), error, path, 0);
}

void tdb_logic_close(const tdb_host *host, tdb_logic *logic) {
    if (logic->text.start != NULL) {
        tdb_host_unmap(host, logic->text);
    }
    tdb_arena_free(&logic->arena);
    *logic = (tdb_logic){0};
}

const char *tdb_logic_vintage(const tdb_logic *logic) {
    if (logic->architecture == NULL) {
        return "dict";
    }
    return logic->is_classic ? "classic" : "list";
}

const tdb_yaml *tdb_logic_parameter(const tdb_logic *logic, const tdb_yaml *solution,
                                    const char *key) {
    const tdb_yaml *own = tdb_yaml_get(solution, key);
    return own != NULL ? own : tdb_yaml_get(logic->defaults, key);
}
