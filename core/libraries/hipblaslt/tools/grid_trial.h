/* Tries a GridBased table out before it is written. */
#ifndef TDB_HIPBLASLT_GRID_TRIAL_H
#define TDB_HIPBLASLT_GRID_TRIAL_H

#include "libraries/hooks/overrides.h"

/* A tdb_grid_search. */
tdb_status tdb_try_grid(const tdb_grid_point *rows, size_t row_count, tdb_grid_questions asked,
                        tdb_error *error);

#endif
