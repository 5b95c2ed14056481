/* Turns a leaf of the tree into the rows and solutions of a table. */
#include "libraries/hipblaslt/tools/leaves.h"

#include <inttypes.h>

#include "libraries/hipblaslt/tools/logic.h"

typedef struct {
    tdb_dat_file *file;
    tdb_logic_draft *draft;
    uint32_t number;
    tdb_buffer named;  /* the uint64_t index of each solution that the leaf names */
    tdb_buffer common; /* the conditions that all of them have, and that depend on no size */
    tdb_error *error;
} leaf_reader;

static bool has_columns(const tdb_packed *properties, bool has_batch) {
    static const char *const names[] = {"FreeSizeA", "FreeSizeB", "BatchSize", "BoundSize"};
    bool agree = tdb_packed_length(properties) == 3U + has_batch;
    for (size_t position = 0; agree && position < properties->count; position++) {
        const size_t column = position + (!has_batch && position == TDB_LOGIC_BATCH);
        agree = tdb_packed_says(tdb_packed_get(tdb_packed_at(properties, position), "type"),
                                names[column]);
    }
    return agree;
}

static tdb_logic_kind kind_of_matching(const tdb_packed *node, tdb_buffer *what) {
    const tdb_packed *distance = tdb_packed_get(node, "distance");
    tdb_logic_kind kind = 0;
    while (kind <= TDB_RANDOM && !tdb_packed_says(distance, tdb_kind_name(kind))) {
        kind++;
    }
    kind = tdb_packed_says(distance, "MeshBased") ? TDB_GRID_BASED : kind;
    tdb_buffer_format(what, " by %.*s", TDB_SHOWN(tdb_packed_text(distance)));
    if (!tdb_kind_has_rows(kind)) {
        return TDB_UNMODELLED;
    }
    if (kind != TDB_RANGE &&
        !has_columns(tdb_packed_get(node, "properties"), !tdb_kind_is_distance(kind))) {
        tdb_buffer_add_string(what, " over unusual properties");
        return TDB_UNMODELLED;
    }
    return kind;
}

static tdb_logic_kind kind_of(const tdb_packed *node, tdb_buffer *what) {
    const tdb_packed *type = tdb_packed_get(node, "type");
    tdb_buffer_add_text(what, tdb_packed_text(type));
    if (tdb_packed_says(type, "Single")) {
        return TDB_SINGLE;
    }
    if (tdb_packed_get(node, "table_bin") != NULL) {
        tdb_buffer_add_string(what, " with a table_bin");
        return TDB_UNMODELLED;
    }
    if (tdb_packed_says(type, "Matching")) {
        return kind_of_matching(node, what);
    }
    if (tdb_packed_says(type, "FreeSize")) {
        return TDB_FREE_SIZE;
    }
    return tdb_packed_says(type, "Prediction") ? TDB_PREDICTION : TDB_UNMODELLED;
}

static tdb_status name_solution(leaf_reader *reader, int64_t index) {
    tdb_dat_solution *solution = tdb_dat_file_solution(reader->file, index);
    if (solution == NULL) {
        return TDB_FAIL(reader->error, TDB_ERROR_INPUT,
                        "a table names the solution %" PRId64 ", which the file does not have",
                        index);
    }
    if (solution->last_table != reader->number) {
        solution->values[TDB_SOLUTION_FLAGS] |= solution->last_table != 0 ? TDB_IS_REPEATED : 0;
        solution->last_table = reader->number;
        tdb_buffer_add(&reader->named, &(uint64_t){solution->index}, sizeof(uint64_t));
    }
    return TDB_OK;
}

static tdb_status take_rows(leaf_reader *reader, const tdb_packed *table) {
    tdb_logic_draft *draft = reader->draft;
    const unsigned kind = draft->header.kind;
    if (!tdb_packed_is(table, TDB_PACKED_STREAM) ||
        (uint64_t)table->first + table->count > TDB_ITEM_COUNT(tdb_logic_row, reader->file->rows)) {
        return TDB_FAIL(reader->error, TDB_ERROR_INPUT, "a node of %s has no table",
                        tdb_kind_name(kind));
    }
    tdb_logic_row *rows = TDB_ITEMS(tdb_logic_row, reader->file->rows) + table->first;
    const size_t width =
        tdb_kind_has_rows(kind) ? tdb_row_width(kind) - tdb_kind_is_distance(kind) : 0;
    for (uint32_t row = 0; row < table->count; row++) {
        if (rows[row].source.member != width) {
            return TDB_FAIL(reader->error, TDB_ERROR_INPUT,
                            "row %" PRIu32 " of a table of %s is malformed", row,
                            tdb_kind_name(kind));
        }
        TDB_TRY(name_solution(reader, rows[row].source.position));
    }
    draft->rows = rows;
    draft->row_count = width > 0 ? table->count : 0;
    return TDB_OK;
}

static tdb_status take_single(leaf_reader *reader, const tdb_packed *node) {
    const int64_t index = tdb_packed_integer(tdb_packed_get(node, "index"), -1);
    const tdb_logic_row row = {.source.position = (uint32_t)index};
    tdb_buffer *storage = &reader->file->scratch;
    tdb_buffer_truncate(storage, 0);
    tdb_buffer_add(storage, &row, sizeof row);
    TDB_TRY(tdb_buffer_status(storage, reader->error));
    reader->draft->rows = TDB_ITEMS(tdb_logic_row, *storage);
    reader->draft->row_count = 1;
    return name_solution(reader, index);
}

static tdb_dat_solution *named_at(const leaf_reader *reader, size_t position) {
    return tdb_dat_file_solution(reader->file,
                                 (int64_t)TDB_ITEMS(uint64_t, reader->named)[position]);
}

static tdb_bytes conditions_of(const leaf_reader *reader, size_t position) {
    const tdb_dat_solution *solution = named_at(reader, position);
    return (tdb_bytes){tdb_dat_conditions(reader->file, solution),
                       (size_t)solution->condition_count * TDB_CONDITION_SIZE};
}

/* Solutions list their conditions in one order, so a search starts where the last one ended. */
static bool has_next(tdb_bytes rows, size_t *offset, const uint8_t *row) {
    if (*offset < rows.size && memcmp(rows.bytes + *offset, row, TDB_CONDITION_SIZE) == 0) {
        *offset += TDB_CONDITION_SIZE;
        return true;
    }
    for (size_t next = 0; next < rows.size; next += tdb_condition_size(rows.bytes + next)) {
        if (memcmp(rows.bytes + next, row, TDB_CONDITION_SIZE) == 0) {
            *offset = next + TDB_CONDITION_SIZE;
            return true;
        }
    }
    return false;
}

static void find_common_conditions(leaf_reader *reader, size_t count) {
    tdb_buffer *common = &reader->common;
    const tdb_bytes first = count > 0 ? conditions_of(reader, 0) : (tdb_bytes){0};
    for (size_t offset = 0; offset < first.size;
         offset += tdb_condition_size(first.bytes + offset)) {
        if (first.bytes[offset] >= TDB_CONSTANT) {
            tdb_buffer_add(common, first.bytes + offset, TDB_CONDITION_SIZE);
        }
    }
    for (size_t position = 1; position < count && !common->failed; position++) {
        const tdb_bytes rows = conditions_of(reader, position);
        size_t kept = 0;
        for (size_t offset = 0, hint = 0; offset < common->size; offset += TDB_CONDITION_SIZE) {
            if (has_next(rows, &hint, (const uint8_t *)common->bytes + offset)) {
                memmove(common->bytes + kept, common->bytes + offset, TDB_CONDITION_SIZE);
                kept += TDB_CONDITION_SIZE;
            }
        }
        tdb_buffer_truncate(common, kept);
    }
}

static void add_solution(const leaf_reader *reader, size_t position) {
    tdb_logic_draft *draft = reader->draft;
    tdb_dat_solution *solution = named_at(reader, position);
    const tdb_bytes rows = conditions_of(reader, position);
    for (size_t offset = 0, hint = 0; offset < rows.size;
         offset += tdb_condition_size(rows.bytes + offset)) {
        const uint8_t *row = rows.bytes + offset;
        if (row[0] < TDB_CONSTANT || !has_next(tdb_rows_of(&reader->common), &hint, row)) {
            tdb_buffer_add(&draft->conditions, row, tdb_condition_size(row));
        }
    }
    solution->position = (uint32_t)position;
    tdb_logic_draft_add_solution(draft, solution->name, solution->values);
    tdb_buffer_add_u32(&draft->numbers, solution->index);
}

static void number_rows(const leaf_reader *reader) {
    const tdb_logic_draft *draft = reader->draft;
    for (uint32_t position = 0; position < draft->row_count; position++) {
        tdb_logic_row *row = &draft->rows[position];
        const tdb_dat_solution *solution =
            tdb_dat_file_solution(reader->file, row->source.position);
        row->source = (tdb_row_source){position, (uint16_t)solution->position, 0};
        if (tdb_kind_is_distance(draft->header.kind)) {
            row->size[TDB_LOGIC_K] = row->size[TDB_LOGIC_BATCH];
            row->size[TDB_LOGIC_BATCH] = 1;
        }
    }
}

static tdb_status fill_draft(leaf_reader *reader, const tdb_packed *node) {
    tdb_buffer *gate = &reader->draft->gate;
    TDB_TRY(reader->draft->header.kind == TDB_SINGLE
                ? take_single(reader, node)
                : take_rows(reader, tdb_packed_get(node, "table")));
    TDB_TRY(tdb_buffer_status(&reader->named, reader->error));
    tdb_buffer_sort(&reader->named, sizeof(uint64_t), tdb_compare_u64);
    const size_t count = TDB_ITEM_COUNT(uint64_t, reader->named);
    find_common_conditions(reader, count);
    TDB_TRY(tdb_buffer_status(&reader->common, reader->error));
    for (size_t offset = 0; offset < reader->common.size; offset += TDB_CONDITION_SIZE) {
        const uint8_t *row = (const uint8_t *)reader->common.bytes + offset;
        if (!tdb_has_condition(tdb_rows_of(gate), row)) {
            tdb_buffer_add(gate, row, TDB_CONDITION_SIZE);
        }
    }
    for (size_t position = 0; position < count; position++) {
        add_solution(reader, position);
    }
    number_rows(reader);
    return TDB_OK;
}

tdb_status tdb_read_leaf(tdb_dat_file *file, const tdb_packed *node, uint32_t number,
                         tdb_logic_draft *draft, tdb_buffer *what) {
    draft->header.kind = (uint8_t)kind_of(node, what);
    if (draft->header.kind == TDB_GRID_BASED) {
        const tdb_packed *kd_tree = tdb_packed_get(node, "useKdTree");
        draft->header.uses_kd_tree = tdb_packed_integer(kd_tree, 0) != 0;
        draft->place->has_early_kd_tree = kd_tree == NULL;
    }
    if (draft->header.kind == TDB_UNMODELLED) {
        return TDB_OK;
    }
    leaf_reader reader = {file, draft, number, .error = file->predicates.error};
    const tdb_status status = fill_draft(&reader, node);
    tdb_buffer_free(&reader.named);
    tdb_buffer_free(&reader.common);
    return status;
}
