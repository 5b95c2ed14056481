/* Where a problem's candidates come from. */
#ifndef TDB_WORKER_SEARCH_CANDIDATES_H
#define TDB_WORKER_SEARCH_CANDIDATES_H

#include "job/job.h"
#include "libraries/space.h"

typedef struct {
    char pick[TDB_CONFIG_SIZE]; /* what runs today; empty when that is unknown */
    bool has_table;
    tdb_space list; /* the core's quick list, cut to --top */
} tdb_advice;

/* Asks the database. `advice` starts as {0}; free its list. */
tdb_status tdb_ask_advice(const tdb_job *job, size_t problem, tdb_advice *advice);

/* Whether the library enumerates this job's spaces, phases and all. */
bool tdb_library_enumerates(const tdb_job *job);

/* `best` is for phases 2 and 3 of a greedy search. */
tdb_status tdb_ask_library(const tdb_job *job, size_t problem, int phase, const char *best,
                           tdb_space *space);

/* Otherwise: all that a kernel's description or the back end offers. */
tdb_status tdb_whole_space(const tdb_job *job, size_t problem, tdb_space *space);

/* The rule of the job's options that removes a config, or NULL. */
const char *tdb_excluded_by(const tdb_job *job, const char *config);

#endif
