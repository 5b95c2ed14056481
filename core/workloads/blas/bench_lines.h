/* The bench lines that hipBLASLt and rocBLAS log. All are column-major. */
#ifndef TDB_WORKLOADS_BLAS_BENCH_LINES_H
#define TDB_WORKLOADS_BLAS_BENCH_LINES_H

#include "workloads/dialect.h"

extern const tdb_dialect tdb_hipblaslt_bench_dialect;
extern const tdb_dialect tdb_rocblas_bench_dialect;

#endif
