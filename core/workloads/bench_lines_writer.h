/* Writes a column-major gemm as a bench line. Any other operation gives false. */
#ifndef TDB_WORKLOADS_BENCH_LINES_WRITER_H
#define TDB_WORKLOADS_BENCH_LINES_WRITER_H

#include "model/problem.h"
#include "support/buffer.h"

bool tdb_hipblaslt_bench_write(const tdb_problem *problem, tdb_buffer *out);
bool tdb_rocblas_bench_write(const tdb_problem *problem, tdb_buffer *out);

#endif
