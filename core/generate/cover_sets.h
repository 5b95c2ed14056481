/* The input and the result of a set cover. */
#ifndef TDB_GENERATE_COVER_SETS_H
#define TDB_GENERATE_COVER_SETS_H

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

#endif
