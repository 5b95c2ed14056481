#ifndef TDB_WORKER_PROCESS_CLOCK_H
#define TDB_WORKER_PROCESS_CLOCK_H

#include <time.h>

/* Seconds since some fixed moment. */
static inline double tdb_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static inline void tdb_pause(double seconds) {
    const time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

#endif
