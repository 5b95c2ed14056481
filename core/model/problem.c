/* Starts, checks and compares problems of any operation. */
#include "model/problem.h"

#include "support/order.h"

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

void tdb_problem_make_typical(tdb_problem *problem, tdb_operation operation, tdb_type type) {
    tdb_problem_init(problem, operation, type);
    const tdb_operation_info *info = tdb_operation_describe(operation);
    for (const tdb_field *field = info->fields; field < info->fields + info->field_count; field++) {
        tdb_field_set(problem, field,
                      field->typical != 0 ? field->typical : tdb_field_default(problem, field));
    }
    if (info->is_family) {
        tdb_text_copy(tdb_text_of("reduce"), problem->primitive.algorithm,
                      sizeof problem->primitive.algorithm);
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

void tdb_problem_clear_options(tdb_problem *problem) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    for (size_t position = info->field_count; position < tdb_named_field_count(info); position++) {
        tdb_field_set(problem, &info->fields[position], 0);
    }
}

void tdb_problem_tidy(tdb_problem *problem) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    if (info->tidy != NULL) {
        info->tidy(problem);
    }
}

tdb_problem tdb_problem_canonical(const tdb_problem *problem) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    tdb_problem canonical;
    tdb_problem_init(&canonical, problem->operation, problem->type);
    canonical.type_b = info->is_primitive ? problem->type_b : tdb_problem_type_b(problem);
    canonical.type_out = tdb_problem_type_out(problem);
    for (size_t position = 0; position < tdb_total_field_count(info); position++) {
        const tdb_field *field = &info->fields[position];
        tdb_field_set(&canonical, field, tdb_field_get(problem, field));
    }
    if (info->is_family) {
        tdb_text_copy(tdb_text_of(problem->primitive.algorithm), canonical.primitive.algorithm,
                      sizeof canonical.primitive.algorithm);
    }
    return canonical;
}

double tdb_problem_bytes(const tdb_problem *problem) {
    const tdb_problem canonical = tdb_problem_canonical(problem);
    return tdb_operation_describe(problem->operation)->bytes(&canonical);
}

int tdb_problem_compare(const tdb_problem *left, const tdb_problem *right) {
    int order = TDB_ORDER(left->operation, right->operation);
    order = order != 0 ? order : TDB_ORDER(left->type, right->type);
    order = order != 0 ? order : TDB_ORDER(left->type_b, right->type_b);
    order = order != 0 ? order : TDB_ORDER(left->type_out, right->type_out);
    const tdb_operation_info *info = tdb_operation_describe(left->operation);
    for (size_t position = 0; order == 0 && position < tdb_total_field_count(info); position++) {
        const tdb_field *field = &info->fields[position];
        order = TDB_ORDER(tdb_field_get(left, field), tdb_field_get(right, field));
    }
    return order != 0 ? order
                      : strcmp(tdb_problem_operation_name(left), tdb_problem_operation_name(right));
}
