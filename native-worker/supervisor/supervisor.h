/* Runs a job. It never touches a GPU, so no fault of a kernel can end it. */
#ifndef TDB_WORKER_SUPERVISOR_SUPERVISOR_H
#define TDB_WORKER_SUPERVISOR_SUPERVISOR_H

#include "job/job.h"

/* Leaves the summary in the invocation's output. A signal or the budget ends it early, which is no
 * failure. */
tdb_status tdb_supervise(tdb_job *job);

#endif
