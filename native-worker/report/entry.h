/* A summary, and its record of one problem, which its two writers share. */
#ifndef TDB_WORKER_REPORT_ENTRY_H
#define TDB_WORKER_REPORT_ENTRY_H

#include "model/problem.h"
#include "supervisor/tuning.h"

/* Starts as {0}, with the job set. */
typedef struct {
    const tdb_job *job;
    tdb_buffer entries;
    tdb_tally removed; /* before they became candidates */
    tdb_tally pruned;
    const char *stop; /* "signal" or "budget"; NULL when the job ran to its end */
} tdb_summary;

/* Strings live in the invocation's arena, and are NULL when there is none. */
typedef struct {
    size_t problem;
    const char *text;
    bool is_finished;
    const char *trouble;
    const char *winner;
    const char *pick;
    double winner_ns;
    double pick_ns; /* 0 when it did not run */
    bool verified;
    uint32_t statuses[TDB_RAN_COUNT]; /* of each config's latest row */
    uint64_t untimed;                 /* candidates that a learned search passed over */
    uint64_t removed;
    const char **survivors; /* of a dry run that is to be JSON; ends with NULL */
} tdb_summary_entry;

static inline double tdb_entry_tflops(const tdb_job *job, const tdb_summary_entry *entry) {
    return tdb_problem_tflops(tdb_job_problem(job, entry->problem), entry->winner_ns);
}

static inline double tdb_entry_gain_percent(const tdb_summary_entry *entry) {
    return 100 * (entry->pick_ns / entry->winner_ns - 1);
}

void tdb_summary_write_text(const tdb_summary *summary, const tdb_results *results, double seconds);
void tdb_summary_write_json(const tdb_summary *summary, const tdb_results *results, double seconds);

#endif
