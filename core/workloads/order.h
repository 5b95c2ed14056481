/* BLAS libraries write a product in column-major order, and rocMLIR in row-major order. */
#ifndef TDB_WORKLOADS_ORDER_H
#define TDB_WORKLOADS_ORDER_H

#include "model/problem.h"

typedef enum {
    TDB_OWN_ORDER, /* that of whichever library is asked */
    TDB_ROW_MAJOR,
    TDB_COLUMN_MAJOR,
} tdb_matrix_order;

/* Rewrites a gemm as the same work in the wanted order. False when nothing had to change. */
bool tdb_problem_reorder(tdb_problem *problem, tdb_matrix_order given, tdb_matrix_order wanted);

#endif
