#ifndef TDB_MODEL_PROBLEM_CHECK_H
#define TDB_MODEL_PROBLEM_CHECK_H

#include "model/problem.h"

#define TDB_MAX_ITEM_BYTES 65535

/* Fails unless a primitive's sizes and name go with its operation and types. */
tdb_status tdb_problem_check_primitive(const tdb_problem *problem, tdb_error *error);

/* The part of tdb_problem_check that makes a problem safe to look up: its enums are in range. */
static inline tdb_status tdb_problem_check_kind(const tdb_problem *problem, tdb_error *error) {
    const bool is_primitive = tdb_operation_is_primitive(problem->operation);
    const size_t type_count = is_primitive ? TDB_TYPE_COUNT : TDB_MATRIX_TYPE_COUNT;
    if ((size_t)problem->operation >= TDB_OPERATION_COUNT || problem->type == TDB_TYPE_UNSET ||
        (size_t)problem->type >= type_count || (size_t)problem->type_b >= type_count ||
        (size_t)problem->type_out >= type_count) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "the problem has no valid operation, or no type that its operation takes");
    }
    return is_primitive ? tdb_problem_check_primitive(problem, error) : TDB_OK;
}

/* Fails when one of a gemm's BLAS options is out of range. */
tdb_status tdb_problem_check_blas(const tdb_problem *problem, tdb_error *error);

/* Whether a layout field's value has each of G, N, C, 0 and 1 once, and nothing else. */
bool tdb_layout_is_valid(int64_t layout);

#endif
