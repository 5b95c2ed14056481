/* The problems of some logs, each with its weight. Starts as {0}. */
#ifndef TDB_WORKLOADS_WORKLOAD_H
#define TDB_WORKLOADS_WORKLOAD_H

#include "support/names.h"
#include "workloads/record.h"

#define TDB_MAX_WORKLOAD_PROBLEMS 1000000
#define TDB_MAX_EXAMPLES 8

/* The first of the records that were skipped for one reason. */
typedef struct {
    tdb_error cause;
    char text[160];
    uint64_t count;
} tdb_skip_example;

typedef struct {
    tdb_buffer records; /* of tdb_record, each with all the calls of its problem */
    tdb_names keys;
    tdb_arena arena;    /* of the records' configs and devices */
    tdb_buffer devices; /* of pointers to tdb_device */
    uint64_t skipped;
    uint64_t other_lines;
    uint64_t placeholders; /* entries of problem caches that have no solution */
    tdb_skip_example examples[TDB_MAX_EXAMPLES];
    size_t example_count;
    uint64_t announced_misses; /* skipped records in which a program says that it runs untuned */
    bool has_doubled_calls;    /* a BLAS library logged a problem in two dialects into one file */
    tdb_names warnings;
    tdb_names notes; /* what was not known, and what was assumed */
    /* Of traces: the time of all their kernels, and the kernels that no record accounts for. */
    double gpu_time_us;
    tdb_names kernel_names;
    tdb_buffer kernel_times; /* a tdb_call_time for each name */
} tdb_workload;

static inline size_t tdb_workload_size(const tdb_workload *workload) {
    return TDB_ITEM_COUNT(tdb_record, workload->records);
}

static inline tdb_record *tdb_workload_at(const tdb_workload *workload, size_t position) {
    return &TDB_ITEMS(tdb_record, workload->records)[position];
}

static inline size_t tdb_workload_device_count(const tdb_workload *workload) {
    return TDB_ITEM_COUNT(tdb_device *, workload->devices);
}

static inline tdb_device *tdb_workload_device(const tdb_workload *workload, size_t position) {
    return TDB_ITEMS(tdb_device *, workload->devices)[position];
}

/* Replaces `*device` with the workload's own copy of it. */
tdb_status tdb_workload_keep_device(tdb_workload *workload, const tdb_device **device,
                                    tdb_error *error);

/* Gives the number of the workload's record for this one. A new one has no calls yet. */
tdb_status tdb_workload_enter(tdb_workload *workload, tdb_record record, uint32_t *number,
                              tdb_error *error);

/* Enters a record with its calls and time. */
tdb_status tdb_workload_add(tdb_workload *workload, const tdb_record *record, tdb_error *error);

void tdb_workload_skip(tdb_workload *workload, const tdb_error *cause, tdb_text text,
                       uint64_t count);

/* Adds a warning unless it is there. */
#define TDB_WARN(workload, ...) tdb_remark(&(workload)->warnings, __VA_ARGS__)

tdb_status tdb_workload_add_kernel(tdb_workload *workload, tdb_text name, tdb_call_time time,
                                   tdb_error *error);

void tdb_workload_free(tdb_workload *workload);

#endif
