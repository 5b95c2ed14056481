/* The messages between the supervisor and its children. */
#ifndef TDB_WORKER_JOB_TASK_H
#define TDB_WORKER_JOB_TASK_H

#include "generate/debug_writer.h"
#include "kernel/resources.h"

#define TDB_MAX_SAMPLES 16

typedef enum {
    TDB_TASK_START,           /* take a device */
    TDB_TASK_COMPILE,         /* a config's kernel */
    TDB_TASK_COMPILE_FIXTURE, /* the reference and the harness */
    TDB_TASK_PREPARE,         /* make a problem's inputs and expected outputs */
    TDB_TASK_MEASURE,
    TDB_TASK_RETIME, /* one of several short passes over a leader */
    TDB_TASK_VERIFY, /* check a winner that was timed unchecked */
    TDB_TASK_SWEEP,  /* measure a whole space, with a report for each config */
    TDB_TASK_LIST,   /* name that space's configs, likewise */
} tdb_task_kind;

typedef struct {
    tdb_task_kind kind;
    int device;
    size_t problem;
    double best_ns; /* of the problem so far; 0 for none */
    char config[TDB_CONFIG_SIZE];
} tdb_task;

/* Each task ends with one report that is not partial. */
typedef struct {
    bool partial;
    bool interrupted;             /* the failure came from outside, and may not be the config's */
    char config[TDB_CONFIG_SIZE]; /* of a partial report */
    tdb_outcome outcome;
    double samples_ns[TDB_MAX_SAMPLES]; /* the outcome's, where passes are pooled */
    tdb_resources resources;
} tdb_report;

void tdb_outcome_fail(tdb_outcome *outcome, tdb_run_status status, const char *format, ...)
    TDB_PRINTF(3);

/* Sorts the samples, of which there is at least one, and sets the outcome's figures from them. */
void tdb_outcome_summarise(tdb_outcome *outcome, double *samples_ns, size_t count);

/* Fails the report for a process that ended badly. `complaint` may be empty. */
void tdb_report_ending(tdb_report *report, tdb_run_status status, int wait_status,
                       const char *complaint);

/* Whether a time can be a kernel's, and gives a speed that readers take. */
bool tdb_is_plausible_time(const tdb_problem *problem, double ns);

void tdb_set_kernel_hash(tdb_provenance *provenance, uint64_t hash);

/* Copies a text so that a row gives it back unchanged. */
void tdb_set_label(char *label, size_t capacity, const char *text);

#endif
