/* Times some methods in turns, over the same queries. */
#ifndef TDB_TESTS_TIMING_H
#define TDB_TESTS_TIMING_H

#include <stdio.h>
#include <time.h>

#include "support/allocations.h"
#include "support/check.h"

enum {
    MOST_ROUNDS = 100,
    MOST_SECONDS = 4,
};

typedef struct {
    const char *name;
    uint64_t (*run)(size_t query);
    double best_ns;
    uint64_t checksum;
} timed_method;

static inline double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static inline void time_once(timed_method *timed, size_t query_count) {
    timed->checksum = 0;
    const double start = now_ns();
    for (size_t query = 0; query < query_count; query++) {
        timed->checksum += timed->run(query);
    }
    const double each = (now_ns() - start) / (double)query_count;
    timed->best_ns = timed->best_ns == 0 || each < timed->best_ns ? each : timed->best_ns;
}

/* Prints each one's best time as JSON, and whether the first two agree. */
static inline void time_and_report(timed_method *methods, size_t count, size_t query_count) {
    const size_t before = allocation_count;
    const double deadline = now_ns() + MOST_SECONDS * 1e9;
    for (size_t turn = 0; turn < MOST_ROUNDS * count && (turn < count || now_ns() < deadline);
         turn++) {
        time_once(&methods[turn % count], query_count);
    }
    printf("{\"allocations\":%zu,\"agree\":%s", allocation_count - before,
           methods[0].checksum == methods[1].checksum ? "true" : "false");
    for (size_t position = 0; position < count; position++) {
        printf(",\"%s\":%.1f", methods[position].name, methods[position].best_ns);
    }
    puts("}");
}

#endif
