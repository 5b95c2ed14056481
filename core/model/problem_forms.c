/* Gives a problem its typical, tidy or canonical form, and compares those. */
#include "model/problem.h"

#include "support/order.h"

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
