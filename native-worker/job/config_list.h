/* The files of --configs: a config a line, or a table whose header names a column of configs or the
 * kernel's parameters. */
#ifndef TDB_WORKER_JOB_CONFIG_LIST_H
#define TDB_WORKER_JOB_CONFIG_LIST_H

#include "job/job.h"

tdb_status tdb_read_config_lists(tdb_job *job);

#endif
