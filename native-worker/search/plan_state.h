/* Where the tuning of one problem stands. */
#ifndef TDB_WORKER_SEARCH_PLAN_STATE_H
#define TDB_WORKER_SEARCH_PLAN_STATE_H

#include "job/task.h"
#include "learning/learner.h"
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
    tdb_learner *learner; /* NULL unless this problem is to profit from others */
    tdb_advice advice;
    uint32_t pick; /* TDB_NO_NAME when there is none */
    tdb_space_kind space;
    tdb_space pool; /* the whole space, or the list that the back end gave */
    int phase;      /* how many have begun */
    bool has_ordered_pick;
    bool has_swept;
    bool has_list;
    size_t expected; /* results of a sweep; 0 when unknown */

    tdb_guide guide;
    bool is_guided;
    bool has_begun_batches;

    /* The present step. */
    tdb_task_kind task;
    tdb_buffer orders;
    tdb_leader leaders[TDB_MAX_FINALISTS + 1];
    size_t leader_count;
    bool is_done;
} tdb_plan;

#endif
