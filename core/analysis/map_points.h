#ifndef TDB_ANALYSIS_MAP_POINTS_H
#define TDB_ANALYSIS_MAP_POINTS_H

#include "analysis/map_plane.h"

/* Adds the tuned sizes of the problem's kind to a map, and each cell's distance from them. */
tdb_status tdb_map_find_points(tdb_pick_map *map, tdb_arena *arena, tdb_error *error);

#endif
