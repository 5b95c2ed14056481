/* What can be asked of any problem. Its operation's description has the answers. */
#ifndef TDB_MODEL_PROBLEM_H
#define TDB_MODEL_PROBLEM_H

#include "model/operation.h"

/* The operation's name, or the algorithm's. */
static inline const char *tdb_problem_operation_name(const tdb_problem *problem) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    return info->is_family ? problem->primitive.algorithm : info->name;
}

static inline tdb_type tdb_problem_type_b(const tdb_problem *problem) {
    return problem->type_b != TDB_TYPE_UNSET ? problem->type_b : problem->type;
}

/* The result's type when none is given. */
static inline tdb_type tdb_problem_default_output(const tdb_problem *problem) {
    const tdb_type usual = tdb_default_output_type(problem->type);
    const tdb_type quantised = tdb_operation_describe(problem->operation)->quantised_output;
    return usual != problem->type && quantised != TDB_TYPE_UNSET ? quantised : usual;
}

static inline tdb_type tdb_problem_type_out(const tdb_problem *problem) {
    return problem->type_out != TDB_TYPE_UNSET ? problem->type_out
                                               : tdb_problem_default_output(problem);
}

/* The bytes of a primitive's first or second type; 0 when it has no second. */
static inline int64_t tdb_item_bytes(const tdb_problem *problem, bool second) {
    return second ? problem->primitive.size_b + tdb_type_bytes(problem->type_b)
                  : problem->primitive.size + tdb_type_bytes(problem->type);
}

/* The bytes of this many elements of each of the problem's three types, which must all be set. */
static inline double tdb_operand_bytes(const tdb_problem *problem, double first, double second,
                                       double result) {
    return (first * tdb_type_bits(problem->type) + second * tdb_type_bits(problem->type_b) +
            result * tdb_type_bits(problem->type_out)) /
           8;
}

static inline int64_t tdb_problem_kernel_count(const tdb_problem *problem) {
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    return info->kernel_count != NULL ? info->kernel_count(problem) : 1;
}

static inline tdb_gemm_shape tdb_problem_shape(const tdb_problem *problem, int64_t kernel) {
    return tdb_operation_describe(problem->operation)->shape(problem, kernel);
}

static inline double tdb_problem_flops(const tdb_problem *problem) {
    return tdb_operation_describe(problem->operation)->flops(problem);
}

double tdb_problem_bytes(const tdb_problem *problem);

static inline double tdb_problem_tflops(const tdb_problem *problem, double ns) {
    return tdb_problem_flops(problem) / ns / 1e3;
}

static inline const char *tdb_speed_unit(const tdb_problem *problem) {
    return tdb_operation_is_primitive(problem->operation) ? "GB/s" : "TFLOP/s";
}

static inline double tdb_speed_in_unit(const tdb_problem *problem, double tflops) {
    return tdb_operation_is_primitive(problem->operation)
               ? tflops * 1e3 * (tdb_problem_bytes(problem) / tdb_problem_flops(problem))
               : tflops;
}

/* The part of tdb_problem_check that makes a problem safe to look up: its enums are in range. */
static inline tdb_status tdb_problem_check_kind(const tdb_problem *problem, tdb_error *error) {
    const tdb_operation_info *info = (size_t)problem->operation < TDB_OPERATION_COUNT
                                         ? tdb_operation_describe(problem->operation)
                                         : NULL;
    if (info == NULL || problem->type == TDB_TYPE_UNSET ||
        !tdb_types_include(info->types, problem->type) ||
        !tdb_types_include(info->types, problem->type_b) ||
        !tdb_types_include(info->types, problem->type_out)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the problem has no valid operation, or no type that its operation takes");
    }
    return info->check_types != NULL ? info->check_types(problem, error) : TDB_OK;
}

/* A problem of ordinary size, to stand for its operation and type. */
void tdb_problem_make_typical(tdb_problem *problem, tdb_operation operation, tdb_type type);

bool tdb_problem_has_options(const tdb_problem *problem);
void tdb_problem_clear_options(tdb_problem *problem);

/* Clears what a sound problem has by default or without effect. */
void tdb_problem_tidy(tdb_problem *problem);

/* The same problem with its types spelled out and all unused bytes zero, so that equal problems
 * have equal bytes. */
tdb_problem tdb_problem_canonical(const tdb_problem *problem);

/* Orders canonical problems by operation, types, and then field by field. */
int tdb_problem_compare(const tdb_problem *left, const tdb_problem *right);

#endif
