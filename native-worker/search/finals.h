/* What follows the search: timing the leaders again, and verifying the winner. */
#ifndef TDB_WORKER_SEARCH_FINALS_H
#define TDB_WORKER_SEARCH_FINALS_H

#include "search/plan_state.h"

/* Fills the plan's leaders, unless the fastest config has been timed twice. The current pick is
 * always among them, so that the gain over it compares like with like. */
void tdb_choose_leaders(tdb_plan *plan);

/* The winner, if it is still to be verified; else TDB_NO_NAME. */
uint32_t tdb_choose_to_verify(const tdb_plan *plan);

tdb_leader *tdb_find_leader(tdb_plan *plan, uint32_t trial);

/* Takes in one pass. */
void tdb_leader_note(tdb_leader *leader, const tdb_report *report);

#endif
