/* Which of a node's GPUs a job uses, and what its rows say of them. */
#ifndef TDB_WORKER_BACKENDS_DEVICES_H
#define TDB_WORKER_BACKENDS_DEVICES_H

#include "job/job.h"

/* Takes the GPUs of one kind: that of --arch or --gpu, else the largest. Fails when there are none,
 * saying what was tried and then `advice`. */
tdb_status tdb_choose_gpus(tdb_job *job, tdb_survey *survey, const char *advice);

/* The same for a back end that runs other programs, which may know of GPUs that the worker cannot
 * see: with --arch or --gpu and no such GPU in sight, those options are believed. */
tdb_status tdb_choose_or_assume_gpus(tdb_job *job);

/* Takes the device from the options, else `fallback_arch`, and any numbers of --devices. */
tdb_status tdb_assume_device(tdb_job *job, const char *fallback_arch);

/* In a child: hides all other GPUs from the programs that it starts. */
void tdb_isolate_gpu(const tdb_device *device, int number);

#endif
