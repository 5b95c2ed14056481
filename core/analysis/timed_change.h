/* What became of each problem's time between two timed workloads. */
#ifndef TDB_ANALYSIS_TIMED_CHANGE_H
#define TDB_ANALYSIS_TIMED_CHANGE_H

#include "workloads/workload.h"

enum {
    TDB_BEFORE,
    TDB_AFTER,
};

typedef struct {
    const char *name; /* a problem in the short form, or a kernel's name */
    uint64_t calls[2];
    tdb_call_time times[2];
    const char *ran[2]; /* the kernel that took most of its time, or NULL */
    double ran_us[2];
} tdb_timed_row;

/* Starts as {0}. */
typedef struct {
    tdb_buffer
        rows; /* of tdb_timed_row: the largest change first, and last those of one side only */
    bool is_by_kernel; /* no problem was timed, so the rows are kernels */
    size_t shared_count;
    double totals_us[2]; /* of the rows that both sides timed, each at the calls before */
    double alone_us[2];  /* of the rows that only this side timed */
} tdb_timed_change;

static inline bool tdb_is_timed_twice(const tdb_timed_row *row) {
    return row->times[TDB_BEFORE].calls > 0 && row->times[TDB_AFTER].calls > 0;
}

/* Of one call; 0 for a side that has no time. */
static inline double tdb_mean_time(const tdb_timed_row *row, size_t side) {
    return row->times[side].calls > 0 ? row->times[side].total_us / (double)row->times[side].calls
                                      : 0;
}

/* What all the calls before gain by the time after. Negative for a loss. */
static inline double tdb_saved_time(const tdb_timed_row *row) {
    return (tdb_mean_time(row, TDB_BEFORE) - tdb_mean_time(row, TDB_AFTER)) *
           (double)row->calls[TDB_BEFORE];
}

static inline bool tdb_has_other_kernel(const tdb_timed_row *row) {
    return row->ran[TDB_BEFORE] != NULL && row->ran[TDB_AFTER] != NULL &&
           !tdb_same(row->ran[TDB_BEFORE], row->ran[TDB_AFTER]);
}

bool tdb_workload_has_times(const tdb_workload *workload);

/* The rows borrow from the workloads and the arena. */
tdb_status tdb_find_timed_change(const tdb_workload workloads[2], tdb_arena *arena,
                                 tdb_timed_change *change, tdb_error *error);

#endif
