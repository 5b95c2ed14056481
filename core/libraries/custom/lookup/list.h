/* A custom table with no measurements: configs in order of promise, and the tile of each. */
#ifndef TDB_CUSTOM_LOOKUP_LIST_H
#define TDB_CUSTOM_LOOKUP_LIST_H

#include "libraries/best/lookup/best.h"

#define TDB_PART_TILES TDB_TAG('T', 'I', 'L', 'E')

/* Sets the offer's context. */
tdb_status tdb_custom_list_open(tdb_offer *offer, tdb_error *error);

void tdb_custom_list_propose(const tdb_offer *offer, const tdb_query *query, tdb_answer *answer);

#endif
