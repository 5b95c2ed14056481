/* The results file: locked, read once to resume, and then only appended to. */
#ifndef TDB_WORKER_SUPERVISOR_RESULTS_H
#define TDB_WORKER_SUPERVISOR_RESULTS_H

#include "supervisor/results_file.h"

/* Call tdb_results_close whether or not this succeeds. */
tdb_status tdb_results_open(tdb_results *results, const tdb_job *job);

/* Notes a row in the problem's ledger, and holds it for the next tdb_results_flush. */
void tdb_results_add(tdb_results *results, size_t problem, uint32_t trial, uint32_t round,
                     const tdb_outcome *outcome);

/* Writes the held rows at once. They reach the disk within seconds, or now with `sync`. */
tdb_status tdb_results_flush(tdb_results *results, bool sync);

/* Of any status. */
uint64_t tdb_results_new_rows(const tdb_results *results);

void tdb_results_close(tdb_results *results);

#endif
