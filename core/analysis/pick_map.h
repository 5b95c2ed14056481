/* The picks over a plane of two sizes, on logarithmic axes. */
#ifndef TDB_ANALYSIS_PICK_MAP_H
#define TDB_ANALYSIS_PICK_MAP_H

#include "analysis/inquiry.h"
#include "support/names.h"

#define TDB_MAX_MAP_SIDE 1024

typedef enum {
    TDB_ACROSS,
    TDB_UP,
    TDB_MAP_AXES,
} tdb_map_axis;

/* The cells that one row, or one entry of a list, serves. */
typedef struct {
    uint32_t pick; /* among the map's */
    const tdb_table_info *table;
    tdb_match match;
    bool borrowed;
    tdb_table_row row;
} tdb_map_region;

typedef struct {
    uint32_t config, label; /* among the map's texts; empty for no kernel */
    uint32_t cell_count;
} tdb_map_pick;

/* A tuned size. Distances are in doublings, summed over the sizes. */
typedef struct {
    int64_t sizes[TDB_MAP_AXES];
    float distance; /* from the plane: 0 when its other sizes are the problem's */
} tdb_map_point;

/* Starts with the first three members set, and the rest zero. */
typedef struct {
    uint32_t side, lowest, highest;

    tdb_inquiry inquiry; /* has the problem's own answer */
    const tdb_field *axes[TDB_MAP_AXES];
    int64_t *sizes;     /* of the cells along either axis */
    uint32_t *cells;    /* regions, row by row from the lowest */
    float *distances;   /* from each cell to the nearest point; NULL when there is none */
    tdb_buffer regions; /* of tdb_map_region */
    tdb_buffer picks;   /* of tdb_map_pick */
    tdb_buffer points;  /* of tdb_map_point */
    tdb_names texts;
} tdb_pick_map;

/* The two sizes that an operation is drawn over. False when its picks do not depend on sizes. */
bool tdb_map_axes(tdb_operation operation, const tdb_field *axes[TDB_MAP_AXES]);

tdb_status tdb_pick_map_build(tdb_pick_map *map, const tdb_db *db, const tdb_query *query,
                              tdb_matrix_order order, tdb_arena *arena, tdb_error *error);

void tdb_pick_map_free(tdb_pick_map *map);

#endif
