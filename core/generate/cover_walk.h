#ifndef TDB_GENERATE_COVER_WALK_H
#define TDB_GENERATE_COVER_WALK_H

#include "generate/cover_instance.h"

/* Looks for a cover smaller than the `*count` columns in `chosen`, by local search, and leaves the
 * smallest that it finds there. It stops at `enough` columns. False when memory runs out. */
bool tdb_shrink_cover(const tdb_instance *instance, uint32_t enough, uint32_t *chosen,
                      uint32_t *count);

#endif
