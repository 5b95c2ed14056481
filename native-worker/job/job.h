/* What one run of the worker is to do. Children are forked from it, and so share all of it. */
#ifndef TDB_WORKER_JOB_JOB_H
#define TDB_WORKER_JOB_JOB_H

#include "commands/arguments.h"
#include "commands/problem_list.h"
#include "generate/ladders.h"
#include "kernel/kernel.h"
#include "libraries/space.h"
#include "runtime/vendor.h"

#define TDB_MAX_COMPILE_JOBS 256

typedef struct tdb_backend tdb_backend;
typedef struct tdb_compiler tdb_compiler;

/* What its neighbours on a ladder send to a problem's finals. */
typedef struct {
    tdb_names contenders;
    bool are_all; /* that is timed for it */
} tdb_entrants;

typedef struct {
    tdb_invocation *run;
    const tdb_backend *backend;
    const tdb_library_tools *library; /* whose configs are tuned */
    const tdb_db *db;                 /* may be NULL */
    const tdb_kernel *kernel;         /* may be NULL */
    const tdb_compiler *compiler;     /* NULL when the worker compiles nothing itself */
    tdb_provenance provenance;
    int devices[TDB_MAX_GPUS]; /* each gets a child; -1 stands for whichever a program takes */
    size_t device_count;

    tdb_buffer problems; /* of tdb_record: this shard's, without repeats */
    uint32_t shard, shard_count;
    bool is_by_columns;  /* for its user. The job itself, like its rows, is always row-major */
    tdb_range range;     /* its size is 0 for none */
    tdb_buffer entrants; /* of tdb_entrants, by problem */

    tdb_space_kind space;
    bool learns;       /* which of the space's configs are worth timing */
    tdb_names configs; /* in place of the space, if there are any */
    uint32_t top;
    bool split_k;
    bool retimes;
    bool only_sweeps;      /* the back end cannot time a config of our choice */
    bool verifies_winners; /* for a back end that times without checking */
    bool retries;
    bool dry_run;
    bool
        keeps_options; /* of its problems, which the back end tells apart; else they are left out */
    double started_at;
    double timeout_s;
    double budget_s; /* 0 for none */
    uint32_t compile_jobs;
    tdb_names *remarks; /* that have been told of configs */
} tdb_job;

/* Reads the command line. Call tdb_job_close whether or not this succeeds. */
tdb_status tdb_job_open(tdb_invocation *run, tdb_job *job);
void tdb_job_close(tdb_job *job);

/* Loads the kernel of this name or path, and names the rows after it. */
tdb_status tdb_job_load_kernel(tdb_job *job, const char *name);

static inline size_t tdb_job_problem_count(const tdb_job *job) {
    return TDB_ITEM_COUNT(tdb_record, job->problems);
}

static inline const tdb_problem *tdb_job_problem(const tdb_job *job, size_t number) {
    return &TDB_ITEMS(tdb_record, job->problems)[number].problem;
}

/* One of the job's problems in the order that its user wrote it in. */
tdb_problem tdb_job_as_given(const tdb_job *job, const tdb_problem *problem);

const tdb_entrants *tdb_job_entrants(const tdb_job *job, size_t problem);

static inline bool tdb_job_owns_config(const tdb_job *job, const char *config) {
    return job->library->tuning.owns_config == NULL || job->library->tuning.owns_config(config);
}

const char *tdb_space_name(tdb_space_kind kind);

#endif
