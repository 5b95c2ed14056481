/* Keeps what selection needs of each solution and row of a .dat file, as the parser meets them. */
#include "libraries/hipblaslt/tools/dat_file.h"

#include "support/order.h"

#define KEY(string)                                                                                \
    { string, sizeof(string) - 1 }

static void read_size(const tdb_packed *key, const tdb_packed *value, int32_t *values) {
    static const struct {
        tdb_text key;
        uint8_t value;
        uint8_t length; /* of a list; 0 for a number */
    } sizes[] = {
        {KEY("macroTile"), TDB_SOLUTION_TILE_M, 2},
        {KEY("depthU"), TDB_SOLUTION_DEPTH, 0},
        {KEY("matrixInstruction"), TDB_SOLUTION_INSTRUCTION, 4},
        {KEY("workGroup"), TDB_SOLUTION_WORKGROUP, 3},
        {KEY("globalSplitU"), TDB_SOLUTION_SPLIT, 0},
        {KEY("streamK"), TDB_SOLUTION_STREAM_K, 0},
        {KEY("workGroupMappingXCC"), TDB_SOLUTION_XCC, 0},
        {KEY("workGroupMappingXCCGroup"), TDB_SOLUTION_XCC_GROUP, 0},
        {KEY("workspaceSizePerElemC"), TDB_SOLUTION_WORKSPACE_C, 0},
        {KEY("workspaceSizePerElemBias"), TDB_SOLUTION_WORKSPACE_BIAS, 0},
    };
    const tdb_text name = tdb_packed_text(key);
    for (size_t each = 0; each < TDB_COUNT(sizes); each++) {
        if (name.length != sizes[each].key.length || name.start[0] != sizes[each].key.start[0] ||
            !tdb_text_equal(name, sizes[each].key)) {
            continue;
        }
        for (size_t item = 0; item == 0 || item < sizes[each].length; item++) {
            const tdb_packed *number = sizes[each].length > 0 ? tdb_packed_at(value, item) : value;
            values[sizes[each].value + item] = (int32_t)tdb_packed_integer(number, 0);
        }
    }
}

/* The workspace of Stream-K, and of a split that is chosen at run time, is not in the file. */
static void read_sizes(const tdb_packed *mapping, int32_t *values) {
    const tdb_packed *key = mapping + 1;
    for (uint32_t left = mapping->count; left > 0; left--) {
        const tdb_packed *value = tdb_packed_next(key);
        read_size(key, value, values);
        key = tdb_packed_next(value);
    }
    const bool is_open = values[TDB_SOLUTION_SPLIT] < 0 || values[TDB_SOLUTION_STREAM_K] != 0;
    values[TDB_SOLUTION_FLAGS] = is_open ? TDB_IS_ESTIMATED : 0;
}

static bool is_index(int64_t index) {
    return index >= 0 && index <= UINT32_MAX;
}

static tdb_status read_solution(void *state, const tdb_packed *item) {
    tdb_dat_file *file = state;
    tdb_error *error = file->predicates.error;
    const int64_t index = tdb_packed_integer(tdb_packed_get(item, "index"), -1);
    const tdb_packed *sizes = tdb_packed_get(item, "sizeMapping");
    if (!is_index(index) || !tdb_packed_is(sizes, TDB_PACKED_MAP)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "a solution lacks its index or its sizeMapping");
    }
    if (TDB_ITEM_COUNT(tdb_dat_solution, file->solutions) == TDB_MAX_DAT_SOLUTIONS) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "the file has more than the limit of %d solutions",
                        TDB_MAX_DAT_SOLUTIONS);
    }
    tdb_buffer *rows = &file->scratch;
    tdb_buffer_truncate(rows, 0);
    TDB_TRY(tdb_read_predicate(&file->predicates, tdb_packed_get(item, "hardwarePredicate"), rows));
    TDB_TRY(tdb_read_predicate(&file->predicates, tdb_packed_get(item, "problemPredicate"), rows));
    TDB_TRY(tdb_read_predicate(&file->predicates, tdb_packed_get(item, "taskPredicate"), rows));
    tdb_dat_solution solution = {
        .name = tdb_packed_text(tdb_packed_get(item, "name")),
        .index = (uint32_t)index,
        .first_condition = (uint32_t)(file->conditions.size / TDB_CONDITION_SIZE),
        .condition_count = (uint32_t)(rows->size / TDB_CONDITION_SIZE),
    };
    read_sizes(sizes, solution.values);
    tdb_buffer_add_text(&file->conditions, tdb_buffer_text(rows));
    tdb_buffer_add(&file->solutions, &solution, sizeof solution);
    TDB_TRY(tdb_buffer_status(&file->conditions, error));
    return tdb_buffer_status(&file->solutions, error);
}

/* An item is an index, or has one; an old file has it in a node of its own. */
static int64_t index_of_row(const tdb_packed *item) {
    const tdb_packed *index = tdb_packed_get(item, "index");
    if (index == NULL) {
        index = tdb_packed_get(tdb_packed_get(item, "value"), "index");
    }
    return tdb_packed_integer(index != NULL ? index : item, -1);
}

/* A row that cannot be read gets a key of no possible length, as its node may be of a new kind. */
static tdb_status read_row(void *state, const tdb_packed *item) {
    tdb_dat_file *file = state;
    if (TDB_ITEM_COUNT(tdb_logic_row, file->rows) == TDB_MAX_POOL_ROWS) {
        return TDB_FAIL(file->predicates.error, TDB_ERROR_LIMIT,
                        "the file has more than the limit of %d rows", TDB_MAX_POOL_ROWS);
    }
    tdb_logic_row *row = (void *)tdb_buffer_reserve(&file->rows, sizeof *row);
    if (row == NULL) {
        return TDB_FAIL_MEMORY(file->predicates.error);
    }
    const tdb_packed *key = tdb_packed_get(item, "key");
    const int64_t index = index_of_row(item);
    const double speed = tdb_packed_real(tdb_packed_get(item, "speed"));
    const uint32_t length = tdb_packed_length(key);
    bool is_sound = is_index(index) && length <= TDB_COUNT(row->size);
    *row = (tdb_logic_row){.speed = speed == speed ? speed : 0, .source.position = (uint32_t)index};
    for (uint32_t column = 0; is_sound && column < length; column++) {
        row->size[column] = tdb_packed_integer(&key[1 + column], INT64_MIN);
        is_sound = row->size[column] >= -(length == TDB_COUNT(row->size)) &&
                   row->size[column] <= TDB_MAX_ROW_SIZE;
    }
    row->source.member = is_sound ? (uint16_t)length : UINT16_MAX;
    tdb_buffer_commit(&file->rows, (char *)(row + 1));
    return TDB_OK;
}

static int compare_solutions(const void *left, const void *right) {
    return TDB_ORDER(((const tdb_dat_solution *)left)->index,
                     ((const tdb_dat_solution *)right)->index);
}

tdb_status tdb_dat_file_parse(tdb_dat_file *file, tdb_text contents) {
    tdb_error *error = file->predicates.error;
    tdb_pack_stream streams[] = {{"solutions", read_solution, file, 0},
                                 {"table", read_row, file, 0}};
    TDB_TRY(tdb_pack_parse(contents, streams, TDB_COUNT(streams), &file->values, error));
    tdb_buffer_sort(&file->solutions, sizeof(tdb_dat_solution), compare_solutions);
    const tdb_dat_solution *solutions = TDB_ITEMS(tdb_dat_solution, file->solutions);
    for (size_t next = 1; next < TDB_ITEM_COUNT(tdb_dat_solution, file->solutions); next++) {
        if (solutions[next].index == solutions[next - 1].index) {
            return TDB_FAIL(error, TDB_ERROR_INPUT, "two solutions have the index %u",
                            (unsigned)solutions[next].index);
        }
    }
    return TDB_OK;
}

/* hipBLASLt's indices have no gaps, so the first guess finds them. */
tdb_dat_solution *tdb_dat_file_solution(const tdb_dat_file *file, int64_t index) {
    tdb_dat_solution *solutions = TDB_ITEMS(tdb_dat_solution, file->solutions);
    size_t count = TDB_ITEM_COUNT(tdb_dat_solution, file->solutions);
    if (count == 0 || index < solutions->index) {
        return NULL;
    }
    const int64_t guess = index - solutions->index;
    if (guess < (int64_t)count && solutions[guess].index == index) {
        return &solutions[guess];
    }
    for (; count > 1; count -= count / 2) {
        solutions += solutions[count / 2].index <= index ? count / 2 : 0;
    }
    return solutions->index == index ? solutions : NULL;
}

void tdb_dat_file_free(tdb_dat_file *file) {
    tdb_buffer_free(&file->predicates.words);
    tdb_buffer_free(&file->values);
    tdb_buffer_free(&file->solutions);
    tdb_buffer_free(&file->conditions);
    tdb_buffer_free(&file->rows);
    tdb_buffer_free(&file->scratch);
}
