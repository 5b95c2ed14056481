/* A child that does tasks one by one, and is replaced when it fails. Starts as {0}. */
#ifndef TDB_WORKER_SUPERVISOR_HELPER_H
#define TDB_WORKER_SUPERVISOR_HELPER_H

#include "backends/backend.h"
#include "process/child.h"
#include "process/signals.h"

#define TDB_MAX_HELPERS (TDB_MAX_GPUS + TDB_MAX_COMPILE_JOBS)

typedef void (*tdb_performer)(const tdb_job *job, const tdb_task *task, int channel,
                              tdb_report *report);

typedef struct {
    tdb_child child;
    bool is_busy;
    tdb_task task;
    double timeout_s;
    double deadline; /* which each partial report puts off */
    int wake_count;  /* when it was last looked at */
} tdb_helper;

/* Starts the child if need be. */
tdb_status tdb_helper_assign(tdb_helper *helper, const tdb_job *job, tdb_performer perform,
                             const tdb_task *task, double timeout_s);

/* Gives a busy helper's next report, if it has one. A death or a timeout becomes a report too. The
 * child is gone after any crash or timeout, as it can no longer be trusted. */
bool tdb_helper_collect(tdb_helper *helper, tdb_report *report);

/* Waits until one of the busy ones may have a report, a signal comes, or `until`. */
void tdb_helpers_await(tdb_helper *const *helpers, size_t count, double until);

void tdb_helpers_stop(tdb_helper *const *helpers, size_t count);

/* Whether a failure is to be taken for no verdict, and the task done again. A scheduler's signal
 * may reach children well before the supervisor, so only a second one that comes alone counts. */
bool tdb_deserves_another_try(const tdb_report *report, bool *was_interrupted);

#endif
