/* The events of a trace that matter here, in a form that takes little memory. Starts as {0}. */
#ifndef TDB_WORKLOADS_TRACES_TRACE_EVENTS_H
#define TDB_WORKLOADS_TRACES_TRACE_EVENTS_H

#include "workloads/traces/torch_operators.h"
#include "workloads/workload.h"

#define TDB_MAX_TRACE_DEVICES 64

/* One call of an operator that is a GEMM or a convolution. */
typedef struct {
    uint64_t thread;
    double start, end;
    int64_t external_id;
    uint32_t description; /* among the trace's */
    uint32_t outer;       /* the call that encloses this one, or TDB_NO_NAME */
} tdb_traced_call;

typedef struct {
    int64_t correlation;
    uint64_t thread;
    double start;
} tdb_traced_launch;

typedef struct {
    int64_t correlation, external_id;
    double duration;
    uint32_t name; /* among the trace's */
    uint32_t call; /* that launched it, or TDB_NO_NAME */
} tdb_traced_kernel;

typedef struct {
    char name[96];
    int64_t multiprocessors;
} tdb_traced_device;

typedef struct {
    tdb_buffer calls, launches, kernels;
    tdb_names descriptions; /* of operators: the five texts of each, with zero bytes between them */
    tdb_names kernel_names;
    tdb_traced_device devices[TDB_MAX_TRACE_DEVICES];
    size_t device_count;
    int64_t busy_device; /* the number of the first that ran a kernel */
    uint64_t graph_launches;
} tdb_trace_events;

/* Gives each kernel to the operator that launched it, and adds the operators to the workload with
 * their times. The other kernels are added by name. */
tdb_status tdb_trace_events_collect(tdb_trace_events *events, const char *file,
                                    tdb_workload *workload, tdb_error *error);

void tdb_trace_events_free(tdb_trace_events *events);

#endif
