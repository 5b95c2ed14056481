/* An open results file, and the rows that it holds. */
#ifndef TDB_WORKER_SUPERVISOR_RESULTS_FILE_H
#define TDB_WORKER_SUPERVISOR_RESULTS_FILE_H

#include "job/job.h"
#include "search/ledger.h"

/* Starts as {0}. */
typedef struct {
    const tdb_job *job;
    const char *path; /* NULL in a dry run, which has no file */
    int descriptor;
    uint64_t size;           /* that the file has if nobody else writes to it */
    tdb_ledger *ledgers;     /* one for each of the job's problems */
    int header;              /* the number of the file's last header; -1 for another or none */
    const char *declaration; /* of the kernel's parameters, if the next row is to have it */
    tdb_buffer unwritten;
    double synced_at;
    bool is_synced;
    uint64_t resumed_rows;
    uint64_t new_rows[TDB_RAN_COUNT];
} tdb_results;

#endif
