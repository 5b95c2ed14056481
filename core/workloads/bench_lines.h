/* What hipBLASLt and rocBLAS log: bench lines, and the items of their profiles. All are
 * column-major. */
#ifndef TDB_WORKLOADS_BENCH_LINES_H
#define TDB_WORKLOADS_BENCH_LINES_H

#include "workloads/dialect.h"

extern const tdb_dialect tdb_hipblaslt_bench_dialect;
extern const tdb_dialect tdb_rocblas_bench_dialect;

#endif
