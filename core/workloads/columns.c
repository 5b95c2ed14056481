/* Tells a table's operation from its header, and reads its rows into drafts. */
#include "workloads/columns.h"

#define OPERATION_NAMES "op operation"
#define ALGORITHM_NAMES "algorithm algo"

tdb_text tdb_without_note(tdb_text name) {
    name = tdb_text_take(&name, '(');
    return tdb_text_trim(tdb_text_take(&name, '['));
}

/* Names that only tables have, and the short form's for them. */
static const char *const gemm_spellings[][2] = {
    {"opA trans_a transpose_a op_a", "transA"},
    {"opB trans_b transpose_b op_b", "transB"},
    {"b bs batches", "g"},
    {"input_type in_type in_dtype input_dtype data_type ab_type a_dtype", "type"},
    {"b_dtype q_dtype_w", "type_b"},
    {"output_type output_dtype", "out"},
    {"splitk", ""}, /* a tuner's result, and no part of the problem */
    {"bpreshuffle", "swizzleB"},
};

static size_t find_column_slot(tdb_operation operation, tdb_text name) {
    for (size_t each = 0; operation == TDB_GEMM && each < TDB_COUNT(gemm_spellings); each++) {
        if (tdb_text_names(name, gemm_spellings[each][0])) {
            name = tdb_text_of(gemm_spellings[each][1]);
            return name.length > 0 ? tdb_slot_find(operation, name) : TDB_NO_SLOT;
        }
    }
    return tdb_slot_find(operation, name);
}

/* Returns how many fields the operation requires, or 0 unless the header names them all. */
static size_t map_columns(const tdb_row *header, tdb_operation operation, uint8_t *slots) {
    uint64_t named = 0;
    for (size_t column = 0; column < header->count; column++) {
        const size_t slot = find_column_slot(operation, tdb_without_note(header->cells[column]));
        slots[column] = (uint8_t)slot;
        named |= slot != TDB_NO_SLOT ? tdb_slot_fields(operation, slot) : 0;
    }
    const tdb_operation_info *info = tdb_operation_describe(operation);
    size_t required = 0;
    for (size_t field = 0; field < info->field_count; field++) {
        if (tdb_field_is_required(&info->fields[field]) && (named >> field & 1) == 0) {
            return 0;
        }
        required += tdb_field_is_required(&info->fields[field]);
    }
    return required;
}

/* A primitive has no required field, so its tables are told by columns for algorithm and type. */
static bool is_of_primitives(const tdb_row *header, const tdb_columns *columns) {
    bool has_algorithm = false;
    bool has_type = false;
    for (size_t column = 0; column < header->count; column++) {
        has_algorithm |= tdb_text_names(header->cells[column], OPERATION_NAMES " " ALGORITHM_NAMES);
        has_type |= columns->slots[TDB_PRIMITIVE][column] == TDB_SLOT_TYPE;
    }
    return has_algorithm && has_type;
}

/* Rules out nearly every row of data without looking names up: a header has no number, no '='. */
static bool has_only_names(const tdb_row *row) {
    for (size_t column = 0; column < row->count; column++) {
        uint64_t number = 0;
        if (tdb_text_to_unsigned(row->cells[column], 10, &number) ||
            tdb_text_contains(tdb_without_note(row->cells[column]), "=")) {
            return false;
        }
    }
    return true;
}

/* Of the operations whose required fields are all there, takes the one with the most. */
static bool choose_operation(const tdb_row *header, tdb_columns *columns) {
    size_t most = 0;
    columns->operation = TDB_PRIMITIVE;
    for (tdb_operation operation = 0; operation < TDB_OPERATION_COUNT; operation++) {
        const size_t required = map_columns(header, operation, columns->slots[operation]);
        if (required > most) {
            most = required;
            columns->operation = operation;
        }
    }
    return most > 0 || is_of_primitives(header, columns);
}

tdb_status tdb_columns_read_header(tdb_text line, tdb_columns *columns, tdb_row *header,
                                   bool *is_header, tdb_error *error) {
    const char separator = tdb_find_separator(line);
    *is_header = false;
    if (tdb_split_row(line, separator, header, NULL) != TDB_OK || !has_only_names(header)) {
        return TDB_OK;
    }
    tdb_columns found = {.separator = separator, .operation_column = TDB_MAX_CELLS};
    *is_header = choose_operation(header, &found);
    for (size_t column = 0; *is_header && column < header->count; column++) {
        if (!tdb_text_names(header->cells[column], found.operation == TDB_PRIMITIVE
                                                       ? OPERATION_NAMES " " ALGORITHM_NAMES
                                                       : OPERATION_NAMES)) {
            continue;
        }
        if (found.operation_column != TDB_MAX_CELLS) {
            return TDB_FAIL(error, TDB_ERROR_INPUT, "two columns name the operation");
        }
        found.operation_column = column;
    }
    if (*is_header) {
        found.count = header->count;
        *columns = found;
    }
    return TDB_OK;
}

tdb_status tdb_columns_check_width(const tdb_columns *columns, const tdb_row *row,
                                   tdb_error *error) {
    size_t filled = row->count;
    while (filled > columns->count && row->cells[filled - 1].length == 0) {
        filled--;
    }
    /* Between blanks, a missing cell would shift all that follow it. */
    if (filled > columns->count || (columns->separator == TDB_BLANKS && filled < columns->count)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "the row has %zu cells, but its header has %zu",
                        filled, columns->count);
    }
    return TDB_OK;
}

static tdb_status start_draft(const tdb_columns *columns, const tdb_row *row, tdb_draft *draft,
                              tdb_error *error) {
    const tdb_text name = columns->operation_column < row->count
                              ? row->cells[columns->operation_column]
                              : tdb_text_of("");
    tdb_operation operation = columns->operation;
    if (operation == TDB_PRIMITIVE) {
        return tdb_draft_start(draft, name, error);
    }
    if (name.length > 0 && !tdb_operation_parse(name, &operation)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "'%.*s' is not an operation. `tunedb problems` lists them",
                        TDB_SHOWN(name));
    }
    tdb_draft_init(draft, operation);
    return TDB_OK;
}

tdb_status tdb_columns_read_row(const tdb_columns *columns, const tdb_row *row, tdb_draft *draft,
                                tdb_error *error) {
    TDB_TRY(tdb_columns_check_width(columns, row, error));
    TDB_TRY(start_draft(columns, row, draft, error));
    for (size_t column = 0; column < row->count && column < columns->count; column++) {
        const size_t slot = columns->slots[draft->problem.operation][column];
        const tdb_text cell = row->cells[column];
        /* Python writes an absent value as None. */
        const bool is_absent = cell.length == 0 || tdb_text_names(cell, "None") ||
                               (slot == TDB_SLOT_TYPE_B && tdb_text_is(cell, "-"));
        if (slot != TDB_NO_SLOT && !is_absent) {
            TDB_TRY(tdb_draft_set(draft, slot, cell, error));
        }
    }
    return TDB_OK;
}
