/* Compares a kernel's output with its reference's. */
#include <inttypes.h>

#include "bench/bench.h"

enum {
    /* As any type, bytes of this value are NaN or absurdly large. */
    POISON = 0x7F,
    DEFAULT_TOLERANCE_MILLIONTHS = 100,
};

/* As tdb_verdict in kernels/support/harness.hip. */
typedef struct {
    uint64_t checked, wrong, overrun;
} verdict;

static tdb_status compare(tdb_bench *bench, const tdb_call *call, size_t number, size_t copy,
                          uint64_t *total, tdb_error *error) {
    const tdb_kernel *kernel = bench->job->kernel;
    tdb_device_buffer *buffer = &bench->buffers[number];
    char *actual = buffer->memory + buffer->stride * copy;
    char *guard = actual + buffer->bytes;
    int kind = (int)tdb_element_in(kernel->arguments[number].element, bench->problem);
    int64_t count = (int64_t)buffer->bytes / tdb_element_bytes((tdb_element)kind);
    double tolerance = 1e-6 * (double)tdb_instance_value(&call->instance, kernel->tolerance,
                                                         DEFAULT_TOLERANCE_MILLIONTHS);
    int guard_size = TDB_GUARD_BYTES;
    int poison = POISON;
    void *arguments[] = {&actual, &buffer->expected, &kind,   &count,         &tolerance,
                         &guard,  &guard_size,       &poison, &bench->verdict};
    *total += (uint64_t)count;
    return tdb_bench_launch_helper(bench, bench->compare, count + 1, arguments, error);
}

tdb_status tdb_bench_verify(tdb_bench *bench, tdb_outcome *outcome, double *ns, tdb_error *error) {
    const tdb_call *call = &bench->measured;
    const size_t copy = bench->next_copy;
    const size_t count = bench->job->kernel->argument_count;
    for (const tdb_device_buffer *buffer = bench->buffers; buffer < bench->buffers + count;
         buffer++) {
        if (buffer->expected != NULL) {
            TDB_HIP_TRY(bench,
                        set_bytes(buffer->memory + buffer->stride * copy, POISON,
                                  buffer->bytes + TDB_GUARD_BYTES, NULL),
                        "poisoning the output");
        }
    }
    TDB_HIP_TRY(bench, set_bytes(bench->verdict, 0, sizeof(verdict), NULL), "checking");
    double host_ns = 0;
    TDB_TRY(tdb_stopwatch_run_once(&bench->watch, ns, &host_ns, error));
    uint64_t total = 0;
    for (size_t number = 0; number < count; number++) {
        TDB_TRY(bench->buffers[number].expected ? compare(bench, call, number, copy, &total, error)
                                                : TDB_OK);
    }
    verdict found = {0};
    TDB_HIP_TRY(bench, copy_to_host(&found, bench->verdict, sizeof found), "running");
    if (found.checked != total) {
        return TDB_FAIL(error, TDB_ERROR_IO, "the comparison with the reference did not run");
    }
    if (found.wrong > 0) {
        tdb_outcome_fail(outcome, TDB_RAN_WRONG,
                         "%" PRIu64 " of %" PRIu64 " elements differ from the reference",
                         found.wrong, total);
    } else if (found.overrun > 0) {
        tdb_outcome_fail(outcome, TDB_RAN_WRONG, "it writes past the end of an output");
    }
    return TDB_OK;
}
