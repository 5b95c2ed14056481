/* What a launch does on the stand-in, in place of running. */
#ifndef TDB_WORKER_STAND_IN_CLOCK_H
#define TDB_WORKER_STAND_IN_CLOCK_H

#include <stdint.h>

/* Lets the kernel's made-up time pass, or fails as the environment asks. */
void tdb_stand_in_run(const char *kernel, uint64_t workgroups);

int hipEventRecord(uint64_t *event);

#endif
