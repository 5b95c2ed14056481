#ifndef TDB_GENERATE_COVER_SEARCH_H
#define TDB_GENERATE_COVER_SEARCH_H

#include "generate/cover_instance.h"

/* Finds a smallest cover by depth-first branch and bound, within `node_limit` nodes.
 * `cover` must have room for a column a row. False when memory runs out. */
bool tdb_search_cover(const tdb_instance *instance, uint32_t node_limit, tdb_cover *cover);

#endif
