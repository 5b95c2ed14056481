/* The command lines that hipBLASLt and rocBLAS log for each call, wherever in a line they start. */
#ifndef TDB_WORKLOADS_BENCH_LINES_H
#define TDB_WORKLOADS_BENCH_LINES_H

#include "workloads/record.h"

bool tdb_bench_line_recognises(tdb_text line);

/* Unknown options are passed over. Of a grouped GEMM, the first member is read. */
tdb_status tdb_bench_line_read(tdb_text text, tdb_record_sink *sink);

#endif
