/* Chooses between measured times, the times of kernels by name, and estimates. */
#include "analysis/audit_times.h"

#include <stdlib.h>

/* `estimates` has the estimated time of all the untimed problems that each kernel serves. */
static void settle(const tdb_workload *workload, const double *estimates, tdb_audited *problem) {
    const double calls = (double)problem->calls;
    problem->time_us = problem->estimate_us * calls;
    problem->time_source = TDB_TIME_ESTIMATED;
    if (problem->time.calls > 0) {
        /* Calls that were not timed count as the mean of those that were. */
        problem->time_us = problem->time.total_us / (double)problem->time.calls * calls;
        problem->time_source = TDB_TIME_MEASURED;
    } else if (problem->kernel != TDB_NO_NAME) {
        const tdb_call_time kernel =
            TDB_ITEMS(tdb_call_time, workload->kernel_times)[problem->kernel];
        problem->time_us *= kernel.total_us / estimates[problem->kernel];
        problem->time_source = TDB_TIME_OF_KERNEL;
    }
}

tdb_status tdb_settle_times(const tdb_workload *workload, tdb_buffer *problems, tdb_error *error) {
    tdb_audited *first = TDB_ITEMS(tdb_audited, *problems);
    tdb_audited *end = first + TDB_ITEM_COUNT(tdb_audited, *problems);
    double *estimates = calloc(workload->kernel_names.count + 1, sizeof *estimates);
    TDB_TRY(estimates != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    for (const tdb_audited *problem = first; problem < end; problem++) {
        if (problem->time.calls == 0 && problem->kernel != TDB_NO_NAME) {
            estimates[problem->kernel] += problem->estimate_us * (double)problem->calls;
        }
    }
    for (tdb_audited *problem = first; problem < end; problem++) {
        settle(workload, estimates, problem);
    }
    free(estimates);
    return TDB_OK;
}
