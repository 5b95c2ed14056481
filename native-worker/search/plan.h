/* The steps that tune one problem. Each follows from the ledger, so a new run takes up where the
 * last one ended. */
#ifndef TDB_WORKER_SEARCH_PLAN_H
#define TDB_WORKER_SEARCH_PLAN_H

#include "search/plan_state.h"

/* Sets up the first step. Call tdb_plan_close whether or not this succeeds. */
tdb_status tdb_plan_open(tdb_plan *plan, const tdb_job *job, size_t problem, tdb_ledger *ledger,
                         tdb_learner *learner);

/* Once all orders are done and recorded: sets up the next step that has any, or ends the plan. */
tdb_status tdb_plan_advance(tdb_plan *plan);

/* After a sweep that ended well, no list is needed. */
void tdb_plan_note_whole_sweep(tdb_plan *plan);

/* Whether a config is still to get a row. */
bool tdb_plan_needs(const tdb_plan *plan, uint32_t trial);

void tdb_plan_close(tdb_plan *plan);

#endif
