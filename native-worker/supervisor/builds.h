/* Compiles, in a pool of children, each code object that candidates need, and prunes by it. */
#ifndef TDB_WORKER_SUPERVISOR_BUILDS_H
#define TDB_WORKER_SUPERVISOR_BUILDS_H

#include "search/plan.h"
#include "supervisor/helper.h"

typedef enum {
    TDB_BUILD_PENDING,
    TDB_BUILD_READY,
    TDB_BUILD_REJECTED,
} tdb_readiness;

/* Starts as {0}, with the job set. */
typedef struct {
    const tdb_job *job;
    tdb_names keys;
    tdb_buffer builds;  /* one for each key */
    tdb_buffer waiting; /* of their numbers */
    tdb_helper helpers[TDB_MAX_COMPILE_JOBS];
    uint32_t assigned[TDB_MAX_COMPILE_JOBS];
} tdb_builds;

/* Has what an order needs compiled. With no trial, that is the problem's fixture. */
tdb_status tdb_builds_request(tdb_builds *builds, const tdb_plan *plan, tdb_order *order);

bool tdb_builds_is_pending(const tdb_builds *builds, tdb_order order);

/* Whether the order can run. When it is rejected, `outcome` says why. */
tdb_readiness tdb_builds_screen(const tdb_builds *builds, const tdb_plan *plan, tdb_order order,
                                tdb_outcome *outcome);

/* Takes in what has been compiled. */
void tdb_builds_collect(tdb_builds *builds);

/* Keeps the pool busy. */
tdb_status tdb_builds_work(tdb_builds *builds);

/* Adds the pool's helpers to a list, and gives how many. */
size_t tdb_builds_list_helpers(tdb_builds *builds, tdb_helper **helpers);

void tdb_builds_free(tdb_builds *builds);

#endif
