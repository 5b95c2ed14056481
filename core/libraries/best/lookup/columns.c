/* Turns problems into the rows of a measured table, and back. */
#include "libraries/best/lookup/columns.h"

#include "libraries/best/lookup/format_1.h"

void tdb_stored_columns_add(tdb_stored_columns *columns, size_t position) {
    columns->fields[columns->count++] = (uint8_t)position;
    columns->stored |= (uint64_t)1 << position;
    columns->has_options |= tdb_is_option(tdb_operation_describe(columns->operation), position);
}

static bool is_stored(const tdb_stored_columns *columns, size_t position) {
    return (columns->stored >> position & 1) != 0;
}

tdb_status tdb_stored_columns_open(const tdb_table *table, tdb_stored_columns *columns,
                                   tdb_error *error) {
    *columns = (tdb_stored_columns){0};
    if (!tdb_operation_parse(tdb_text_of(table->info.operation), &columns->operation)) {
        return tdb_fail_newer(table, "operation", tdb_text_of(table->info.operation), error);
    }
    tdb_text names = tdb_table_text(table, TDB_PART_COLUMNS);
    names = names.length > 0 ? names : tdb_format_1_columns(columns->operation);
    for (tdb_text name = tdb_text_take_word(&names); name.length > 0;
         name = tdb_text_take_word(&names)) {
        const tdb_field *field = tdb_operation_field(columns->operation, name);
        if (field == NULL) {
            return tdb_fail_newer(table, "field", name, error);
        }
        const size_t position =
            (size_t)(field - tdb_operation_describe(columns->operation)->fields);
        if (is_stored(columns, position)) {
            return TDB_FAIL_DAMAGED(error, "a table stores a field twice");
        }
        tdb_stored_columns_add(columns, position);
    }
    return TDB_OK;
}

bool tdb_stored_values_of(const tdb_stored_columns *columns, const tdb_problem *problem,
                          int64_t values[TDB_LEADING_COLUMNS + TDB_MAX_FIELDS]) {
    const tdb_operation_info *info = tdb_operation_describe(columns->operation);
    values[0] = problem->operation;
    values[1] = problem->type;
    values[2] = info->is_primitive ? problem->type_b : tdb_problem_type_b(problem);
    values[3] = tdb_problem_type_out(problem);
    for (size_t column = 0; column < columns->count; column++) {
        values[TDB_LEADING_COLUMNS + column] =
            tdb_field_get(problem, &info->fields[columns->fields[column]]);
    }
    for (size_t position = 0; position < tdb_total_field_count(info); position++) {
        const bool matters = columns->has_options || !tdb_is_option(info, position);
        if (matters && !is_stored(columns, position) &&
            !tdb_field_is_default(problem, &info->fields[position])) {
            return false;
        }
    }
    return true;
}

void tdb_problem_of_row(const tdb_stored_columns *columns, const uint8_t *row,
                        tdb_problem *problem) {
    const tdb_operation_info *info = tdb_operation_describe(columns->operation);
    tdb_problem_init(problem, columns->operation, (tdb_type)tdb_load_u64(row + 8));
    problem->type_b = (tdb_type)tdb_load_u64(row + 16);
    problem->type_out = (tdb_type)tdb_load_u64(row + 24);
    for (size_t column = 0; column < columns->count; column++) {
        tdb_field_set(problem, &info->fields[columns->fields[column]],
                      (int64_t)tdb_load_u64(row + 8 * (TDB_LEADING_COLUMNS + column)));
    }
    for (size_t position = 0; position < info->field_count; position++) {
        const tdb_field *field = &info->fields[position];
        if (!is_stored(columns, position)) {
            tdb_field_set(problem, field, tdb_field_default(problem, field));
        }
    }
}
