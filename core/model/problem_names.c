/* The public functions that reach a problem's fields by name. */
#include "model/problem.h"

static tdb_status find_field(const tdb_problem *problem, const char *name, const tdb_field **field,
                             tdb_error *error) {
    if ((size_t)problem->operation >= TDB_OPERATION_COUNT) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "the problem has no valid operation");
    }
    *field = tdb_operation_field(problem->operation, tdb_text_of(name));
    return *field != NULL ? TDB_OK
                          : TDB_FAIL(error, TDB_ERROR_USAGE,
                                     "%s has no field '%s'. `tunedb problems` lists them",
                                     tdb_operation_name(problem->operation), name);
}

tdb_status tdb_problem_get(const tdb_problem *problem, const char *name, int64_t *value,
                           tdb_error *error) {
    const tdb_field *field = NULL;
    TDB_TRY(find_field(problem, name, &field, error));
    *value = tdb_field_get(problem, field);
    return TDB_OK;
}

tdb_status tdb_problem_set(tdb_problem *problem, const char *name, int64_t value,
                           tdb_error *error) {
    const tdb_field *field = NULL;
    TDB_TRY(find_field(problem, name, &field, error));
    TDB_TRY(tdb_field_check(field, value, error));
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    for (const tdb_field *other = field; other < info->fields + info->field_count; other++) {
        if (other->leader == field->offset && tdb_field_is_default(problem, other)) {
            tdb_field_set(problem, other, value);
        }
    }
    tdb_field_set(problem, field, value);
    return TDB_OK;
}

tdb_status tdb_problem_choose(tdb_problem *problem, const char *name, const char *choice,
                              tdb_error *error) {
    const tdb_field *field = NULL;
    int64_t value = 0;
    TDB_TRY(find_field(problem, name, &field, error));
    if (!tdb_field_find_choice(field, tdb_text_of(choice), &value)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "%s has no choice '%s'. `tunedb problems` lists them", name, choice);
    }
    tdb_field_set(problem, field, value);
    return TDB_OK;
}
