/* Minimum set cover: the fewest columns such that every row has one of them. */
#ifndef TDB_GENERATE_COVER_H
#define TDB_GENERATE_COVER_H

#include "generate/cover_sets.h"

/* No row may be empty. `node_limit` is for each independent part; 0 scales it to a few seconds'
 * work in all. The result lives in the arena, and depends on nothing but the arguments. */
tdb_status tdb_cover_solve(tdb_sets rows, uint32_t column_count, uint32_t node_limit,
                           tdb_arena *arena, tdb_cover *cover, tdb_error *error);

#endif
