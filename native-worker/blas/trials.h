/* One device on which a library's solutions are checked and timed. A call that fails with
 * TDB_ERROR_IO may have left the device unusable. */
#ifndef TDB_WORKER_BLAS_TRIALS_H
#define TDB_WORKER_BLAS_TRIALS_H

#include "bench/stopwatch.h"
#include "blas/library.h"
#include "blas/reference.h"

/* Starts with `library`, `device` and the first members of `operands` set, and the rest zero. */
typedef struct {
    const tdb_timed_library *library;
    const tdb_device *device;
    tdb_blas_operands operands;

    tdb_blas_request request;
    tdb_blas_reference reference;
    tdb_names checked; /* the solutions that gave the reference's result */
    tdb_stopwatch watch;
    size_t next_copy;
    void *ballast; /* that the GPU writes while the host gets ahead */
} tdb_blas_trials;

/* Once the device is current. */
tdb_status tdb_trials_start(tdb_blas_trials *trials, tdb_error *error);

/* Makes random inputs, and the reference's result for them. */
tdb_status tdb_trials_prepare(tdb_blas_trials *trials, const tdb_blas_request *request,
                              tdb_error *error);

/* Times the task's solution. A pass over a leader checks it too. */
tdb_status tdb_trials_measure(tdb_blas_trials *trials, const tdb_task *task, tdb_report *report,
                              tdb_error *error);

#endif
