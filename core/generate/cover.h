/* Minimum set cover: the fewest columns such that every row has one of them. */
#ifndef TDB_GENERATE_COVER_H
#define TDB_GENERATE_COVER_H

#include "support/arena.h"
#include "support/error.h"

/* Set `number` is items[starts[number]] up to items[starts[number + 1]], ascending. */
typedef struct {
    uint32_t count;
    uint32_t *starts;
    uint32_t *items;
} tdb_sets;

typedef struct {
    uint32_t *columns;
    uint32_t size;
    uint32_t bound; /* no cover is smaller; below `size` only when the search hit its limit */
} tdb_cover;

/* No row may be empty. `node_limit` is for each independent part; 0 scales it to a few seconds'
 * work in all. The result lives in the arena, and depends on nothing but the arguments. */
tdb_status tdb_cover_solve(tdb_sets rows, uint32_t column_count, uint32_t node_limit,
                           tdb_arena *arena, tdb_cover *cover, tdb_error *error);

#endif
