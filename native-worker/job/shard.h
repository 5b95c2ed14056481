#ifndef TDB_WORKER_JOB_SHARD_H
#define TDB_WORKER_JOB_SHARD_H

#include "commands/arguments.h"

/* From --shard I/N, else from the variables of a Slurm job array, else 0 of 1. */
tdb_status tdb_read_shard(const tdb_invocation *run, uint32_t *shard, uint32_t *count);

#endif
