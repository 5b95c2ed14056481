/* The steps of a plan whose search is learned. */
#ifndef TDB_WORKER_SEARCH_LEARNED_H
#define TDB_WORKER_SEARCH_LEARNED_H

#include "search/plan_state.h"

/* Once the plan has its list: gives it a guide, unless all candidates are to be timed. */
tdb_status tdb_find_guide(tdb_plan *plan);

/* Once the last batch has its rows: adds the next to `chosen`, or nothing at the end. */
tdb_status tdb_choose_as_guided(tdb_plan *plan, tdb_space *chosen);

#endif
