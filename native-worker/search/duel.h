/* The finals of a library's solutions against its own pick. They are chosen by first times, since a
 * GPU that has grown warm would otherwise send one early candidate after another to the finals. */
#ifndef TDB_WORKER_SEARCH_DUEL_H
#define TDB_WORKER_SEARCH_DUEL_H

#include "search/plan_state.h"

/* Fills the plan's leaders, unless all that deserve finals have had them. */
void tdb_choose_challengers(tdb_plan *plan);

/* Whether the pick has had finals, which follow a whole search. */
bool tdb_has_had_finals(const tdb_plan *plan);

/* The fastest of the latest finals if it won beyond the noise, else the pick. */
uint32_t tdb_duel_winner(const tdb_plan *plan);

#endif
