#ifndef TDB_MODEL_PROBLEM_CHECK_H
#define TDB_MODEL_PROBLEM_CHECK_H

#include "model/problem.h"

/* The part of tdb_problem_check that makes a problem safe to look up: its enums are in range. */
static inline tdb_status tdb_problem_check_kind(const tdb_problem *problem, tdb_error *error) {
    if ((size_t)problem->operation >= TDB_OPERATION_COUNT || problem->type == TDB_TYPE_UNSET ||
        (size_t)problem->type >= TDB_TYPE_COUNT || (size_t)problem->type_b >= TDB_TYPE_COUNT ||
        (size_t)problem->type_out >= TDB_TYPE_COUNT) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "the problem has no valid operation and type");
    }
    return TDB_OK;
}

/* Fails when one of a gemm's BLAS options is out of range. */
tdb_status tdb_problem_check_blas(const tdb_problem *problem, tdb_error *error);

/* Whether a layout field's value has each of G, N, C, 0 and 1 once, and nothing else. */
bool tdb_layout_is_valid(int64_t layout);

#endif
