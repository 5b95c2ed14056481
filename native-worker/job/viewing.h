#ifndef TDB_WORKER_JOB_VIEWING_H
#define TDB_WORKER_JOB_VIEWING_H

#include "job/job.h"
#include "libraries/settings.h"

/* The config's text must be terminated. */
void tdb_view_candidate(const tdb_job *job, tdb_text config, tdb_config_view *view);

#endif
