/* Reads a trace of PyTorch's profiler as it streams by, in memory that follows its kernels. */
#ifndef TDB_WORKLOADS_TRACES_TORCH_TRACE_H
#define TDB_WORKLOADS_TRACES_TORCH_TRACE_H

#include "workloads/workload.h"

typedef struct tdb_torch_trace tdb_torch_trace;

/* Judges by a file's first bytes. */
bool tdb_is_torch_trace(tdb_text start);

/* `error` gets the failures of the other functions too. Close the trace even if this fails. */
tdb_status tdb_torch_trace_open(tdb_torch_trace **trace, tdb_error *error);

tdb_status tdb_torch_trace_push(tdb_torch_trace *trace, tdb_text bytes);

/* Adds the trace's problems and kernels to the workload. One that was cut short gets a warning. */
tdb_status tdb_torch_trace_finish(tdb_torch_trace *trace, const char *file, tdb_workload *workload);

/* Takes NULL. */
void tdb_torch_trace_close(tdb_torch_trace *trace);

#endif
