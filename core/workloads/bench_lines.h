/* What hipBLASLt and rocBLAS log: bench lines, and the items of their profiles. */
#ifndef TDB_WORKLOADS_BENCH_LINES_H
#define TDB_WORKLOADS_BENCH_LINES_H

#include "support/buffer.h"
#include "workloads/record.h"

/* The text starts with the program's name. */
tdb_status tdb_bench_line_read(tdb_text text, tdb_record_sink *sink);

/* The text starts with the item's brace. */
tdb_status tdb_profile_item_read(tdb_text text, tdb_record_sink *sink);

/* Writes a column-major gemm as a line of rocblas-bench or of hipblaslt-bench. */
void tdb_bench_line_write(const tdb_problem *problem, bool for_rocblas, tdb_buffer *out);

#endif
