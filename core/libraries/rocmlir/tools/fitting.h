/* Makes exported lists into what the compiler of the destination takes. */
#ifndef TDB_ROCMLIR_FITTING_H
#define TDB_ROCMLIR_FITTING_H

#include "libraries/rocmlir/tools/monolith.h"

typedef struct {
    tdb_vintage vintage;
    /* Of the monolith that is updated. Both are NULL for a new one, and for shards. */
    const tdb_monolith *monolith;
    const tdb_inc_outline *outline;
    bool is_of_problem_maps;
} tdb_destination;

/* Starts as {0}. */
typedef struct {
    tdb_buffer bytes;
    tdb_db *db;
} tdb_fitted_lists;

/* Gives each list the destination's key and perfconfig version. Lists that come to share a key are
 * joined. What the destination cannot hold is left out with a warning, and nothing left is a
 * failure. */
tdb_status tdb_fit_lists(const tdb_export *job, const tdb_destination *destination,
                         tdb_fitted_lists *fitted);

void tdb_fitted_lists_free(tdb_fitted_lists *fitted);

/* The kind of monolith that the tables came from. */
tdb_vintage tdb_vintage_of_tables(const tdb_db *db);

#endif
