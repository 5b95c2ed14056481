/* The problems of some logs, each with its weight. Starts as {0}. */
#ifndef TDB_WORKLOADS_WORKLOAD_H
#define TDB_WORKLOADS_WORKLOAD_H

#include "support/names.h"
#include "workloads/record.h"

#define TDB_MAX_WORKLOAD_PROBLEMS 1000000
#define TDB_MAX_EXAMPLES 8

typedef struct {
    tdb_problem problem;
    const char *library; /* these three as in a record */
    const char *caller;
    tdb_matrix_order order;
    uint32_t device; /* among the workload's; TDB_NO_NAME when its file names none */
    uint32_t config; /* among the workload's; TDB_NO_NAME unless its record brings one along */
    uint64_t calls;
} tdb_workload_entry;

/* The first of the records that were skipped for one reason. */
typedef struct {
    tdb_error cause;
    char text[160];
    uint64_t count;
} tdb_skip_example;

typedef struct {
    tdb_buffer entries; /* of tdb_workload_entry */
    tdb_names keys;
    tdb_names configs;
    tdb_buffer devices; /* of tdb_device */
    uint64_t skipped;
    uint64_t other_lines;
    uint64_t placeholders; /* entries of problem caches that have no solution */
    tdb_skip_example examples[TDB_MAX_EXAMPLES];
    size_t example_count;
    tdb_names warnings;
} tdb_workload;

static inline size_t tdb_workload_size(const tdb_workload *workload) {
    return TDB_ITEM_COUNT(tdb_workload_entry, workload->entries);
}

static inline tdb_workload_entry *tdb_workload_at(const tdb_workload *workload, size_t position) {
    return &TDB_ITEMS(tdb_workload_entry, workload->entries)[position];
}

/* Stops at INT64_MAX. */
static inline uint64_t tdb_add_calls(uint64_t calls, uint64_t more) {
    return more > INT64_MAX - calls ? INT64_MAX : calls + more;
}

/* Gives the number of the device with this arch or product's name. */
tdb_status tdb_workload_add_device(tdb_workload *workload, tdb_text name, uint32_t cus,
                                   uint32_t *number, tdb_error *error);

/* Gives the number of the record's entry. A new one has no calls. */
tdb_status tdb_workload_enter(tdb_workload *workload, const tdb_record *record, uint32_t device,
                              uint32_t *number, tdb_error *error);

void tdb_workload_skip(tdb_workload *workload, const tdb_error *cause, tdb_text text,
                       uint64_t count);

/* Adds a warning unless it is there. */
tdb_status tdb_workload_warn(tdb_workload *workload, tdb_error *error, const char *format, ...)
    TDB_PRINTF(3);

/* Adds all that tells one problem from another, its BLAS options too. */
void tdb_add_problem_key(tdb_buffer *key, const tdb_problem *problem);

void tdb_workload_free(tdb_workload *workload);

#endif
