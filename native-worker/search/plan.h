/* The steps that tune one problem. Each follows from the ledger, so a new run takes up where the
 * last one ended. */
#ifndef TDB_WORKER_SEARCH_PLAN_H
#define TDB_WORKER_SEARCH_PLAN_H

#include "job/task.h"
#include "search/candidates.h"
#include "search/ledger.h"

#define TDB_MAX_LEADERS 8
#define TDB_MAX_PASSES 5
#define TDB_NO_BUILD UINT32_MAX

/* One task of the present step. */
typedef struct {
    uint32_t trial; /* TDB_NO_NAME for a sweep or a list */
    uint32_t build; /* the supervisor's to set */
} tdb_order;

typedef struct {
    uint32_t trial;
    tdb_outcome outcome; /* of its latest pass */
    double samples_ns[TDB_MAX_PASSES * TDB_MAX_SAMPLES];
    size_t sample_count;
} tdb_leader;

typedef struct {
    const tdb_job *job;
    size_t problem;
    tdb_ledger *ledger;
    tdb_advice advice;
    uint32_t pick; /* TDB_NO_NAME when there is none */
    tdb_space_kind space;
    tdb_space pool; /* the whole space, or the list that the back end gave */
    int phase;      /* how many have begun */
    bool has_ordered_pick;
    bool has_swept;
    bool has_list;
    size_t expected; /* results of a sweep; 0 when unknown */

    /* The present step. */
    tdb_task_kind task;
    tdb_buffer orders;
    tdb_leader leaders[TDB_MAX_LEADERS + 1];
    size_t leader_count;
    bool is_done;
} tdb_plan;

/* Sets up the first step. Call tdb_plan_close whether or not this succeeds. */
tdb_status tdb_plan_open(tdb_plan *plan, const tdb_job *job, size_t problem, tdb_ledger *ledger);

/* Once all orders are done and recorded: sets up the next step that has any, or ends the plan. */
tdb_status tdb_plan_advance(tdb_plan *plan);

/* After a sweep that ended well, no list is needed. */
void tdb_plan_note_whole_sweep(tdb_plan *plan);

/* Whether a config is still to get a row. */
bool tdb_plan_needs(const tdb_plan *plan, uint32_t trial);

void tdb_plan_close(tdb_plan *plan);

#endif
