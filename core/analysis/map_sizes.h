#ifndef TDB_ANALYSIS_MAP_SIZES_H
#define TDB_ANALYSIS_MAP_SIZES_H

#include "analysis/map_plane.h"

/* Gives each step of a map's axes the size that it stands for. The map must have its points. */
tdb_status tdb_map_choose_sizes(tdb_pick_map *map, tdb_arena *arena, tdb_error *error);

#endif
