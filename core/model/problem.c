/* Starts and checks problems of any operation. */
#include "model/problem.h"

void tdb_problem_init(tdb_problem *problem, tdb_operation operation, tdb_type type) {
    memset(problem, 0, sizeof *problem);
    problem->operation = operation;
    problem->type = type;
    if ((size_t)operation >= TDB_OPERATION_COUNT) {
        return;
    }
    const tdb_operation_info *info = tdb_operation_describe(operation);
    for (size_t position = 0; position < info->field_count; position++) {
        tdb_field_set(problem, &info->fields[position], info->fields[position].fallback);
    }
}

tdb_status tdb_problem_check(const tdb_problem *problem, tdb_error *error) {
    TDB_TRY(tdb_problem_check_kind(problem, error));
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    for (const tdb_field *field = info->fields; field < info->fields + info->field_count; field++) {
        const int64_t value = tdb_field_get(problem, field);
        /* Every query comes this way, and nearly every value is one of these. */
        const bool is_plainly_sound = field->kind == TDB_FIELD_SIZE
                                          ? value >= 1 && value <= TDB_MAX_SIZE
                                          : value == field->fallback;
        TDB_TRY(is_plainly_sound ? TDB_OK : tdb_field_check(field, value, error));
    }
    TDB_TRY(info->check != NULL ? info->check(problem, error) : TDB_OK);
    if (tdb_shape_volume(info->shape(problem, 0)) > TDB_MAX_VOLUME) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT,
                        "the problem is too large: m x n x k is past the limit of 2^60");
    }
    return TDB_OK;
}

bool tdb_problem_has_options(const tdb_problem *problem) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    for (size_t position = info->field_count; position < tdb_named_field_count(info); position++) {
        if (tdb_field_get(problem, &info->fields[position]) != 0) {
            return true;
        }
    }
    return false;
}
