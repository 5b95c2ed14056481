/* Times whatever a back end launches on the default queue. */
#ifndef TDB_WORKER_BENCH_STOPWATCH_H
#define TDB_WORKER_BENCH_STOPWATCH_H

#include "job/task.h"
#include "runtime/hip.h"

/* Starts with the members up to `hold` set, and the rest zero. */
typedef struct {
    tdb_hip hip;
    void *subject;
    /* Queues one launch, on buffers that no recent launch has used. */
    tdb_status (*launch)(void *subject, tdb_error *error);
    /* Keeps the GPU busy for a time that grows with `steps`. NULL where there is no queue. */
    tdb_status (*hold)(void *subject, int64_t steps, tdb_error *error);

    tdb_event events[TDB_MAX_SAMPLES + 1];
    double hold_step_ns;
    double enqueue_ns; /* what a launch costs the host */
} tdb_stopwatch;

/* Once the device is current. */
tdb_status tdb_stopwatch_start(tdb_stopwatch *watch, tdb_error *error);

/* Launches once, and waits. The time includes up to `host_ns` that the GPU waited for the host. */
tdb_status tdb_stopwatch_run_once(tdb_stopwatch *watch, double *ns, double *host_ns,
                                  tdb_error *error);

/* Times a candidate that has been launched before, and took about `rough_ns`. One that is far
 * behind `best_ns` gets few samples, and is not hopeful. */
tdb_status tdb_stopwatch_screen(tdb_stopwatch *watch, double rough_ns, double best_ns,
                                tdb_report *report, bool *is_hopeful, tdb_error *error);

/* One pass over a leader. All that are given one `best_ns` get batches of one length. */
tdb_status tdb_stopwatch_retime(tdb_stopwatch *watch, double best_ns, tdb_report *report,
                                tdb_error *error);

#endif
