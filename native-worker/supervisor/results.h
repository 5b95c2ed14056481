/* The results file: locked, read once to resume, and then only appended to. */
#ifndef TDB_WORKER_SUPERVISOR_RESULTS_H
#define TDB_WORKER_SUPERVISOR_RESULTS_H

#include "job/job.h"
#include "search/ledger.h"

/* Starts as {0}. */
typedef struct {
    const tdb_job *job;
    const char *path; /* NULL in a dry run, which has no file */
    int descriptor;
    tdb_ledger *ledgers;     /* one for each of the job's problems */
    int header;              /* the operation of the file's last header; -1 for another or none */
    const char *declaration; /* of the kernel's parameters, if the next row is to have it */
    tdb_buffer unwritten;
    double synced_at;
    bool is_synced;
    uint64_t resumed_rows;
    uint64_t new_rows[TDB_RAN_COUNT];
} tdb_results;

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
