/* rocMLIR's three phases, over any list of configs. Configs that differ only in fine parameters are
 * a family, which one of them represents.
 *
 *   1. Some representatives of every tile.
 *   2. All representatives of the leading tiles.
 *   3. All members of the leading families.
 *
 * The choice depends only on the list and on first timings, so a resumed search repeats it. */
#ifndef TDB_WORKER_SEARCH_GREEDY_H
#define TDB_WORKER_SEARCH_GREEDY_H

#include "job/job.h"
#include "search/ledger.h"

/* Adds the phase's configs from `pool` to `chosen`. Trials count once they are searched. */
tdb_status tdb_greedy_choose(const tdb_job *job, const tdb_names *pool, const tdb_ledger *ledger,
                             int phase, tdb_space *chosen);

#endif
