/* Builds a pick map. */
#ifndef TDB_ANALYSIS_PICK_MAP_H
#define TDB_ANALYSIS_PICK_MAP_H

#include "analysis/map_plane.h"

/* The two sizes that an operation is drawn over. False when its picks do not depend on sizes. */
bool tdb_map_axes(tdb_operation operation, const tdb_field *axes[TDB_MAP_AXES]);

tdb_status tdb_pick_map_build(tdb_pick_map *map, const tdb_db *db, const tdb_query *query,
                              tdb_matrix_order order, tdb_arena *arena, tdb_error *error);

void tdb_pick_map_free(tdb_pick_map *map);

#endif
