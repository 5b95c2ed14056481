#ifndef TDB_GENERATE_PORTFOLIO_H
#define TDB_GENERATE_PORTFOLIO_H

#include "generate/dataset.h"

/* Orders configs so that each adds most to the mean share of the best speed that those before it
 * reach; once none adds anything, the order starts afresh. Ties go to the earlier config.
 * `allowed` has a flag for each config, or is NULL for all. Gives at most `wanted` configs, and
 * only ones that ran. */
tdb_status tdb_portfolio(const tdb_matrix *matrix, const bool *allowed, size_t wanted,
                         uint32_t *order, size_t *count, tdb_error *error);

#endif
