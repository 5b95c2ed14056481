/* What became of each problem, for people or as JSON. */
#ifndef TDB_WORKER_REPORT_SUMMARY_H
#define TDB_WORKER_REPORT_SUMMARY_H

#include "supervisor/tuning.h"

/* Starts as {0}, with the job set. */
typedef struct {
    const tdb_job *job;
    tdb_buffer entries;
    tdb_tally removed; /* before they became candidates */
    tdb_tally pruned;
    const char *stop; /* "signal" or "budget"; NULL when the job ran to its end */
} tdb_summary;

tdb_status tdb_summary_add(tdb_summary *summary, const tdb_tuning *tuning);

/* Into the invocation's output. A finished problem with no sound winner makes the exit status 1. */
void tdb_summary_write(tdb_summary *summary, const tdb_results *results, double seconds);

void tdb_summary_free(tdb_summary *summary);

#endif
