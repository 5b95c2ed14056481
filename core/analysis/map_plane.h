/* The picks over a plane of two sizes, on logarithmic axes. */
#ifndef TDB_ANALYSIS_MAP_PLANE_H
#define TDB_ANALYSIS_MAP_PLANE_H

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
    int64_t pick_index;
} tdb_map_region;

typedef struct {
    /* Among the map's texts. The first two are empty when there is no pick, and no two picks have
     * one title. */
    uint32_t config, label, title;
    uint32_t region; /* its first */
    uint32_t cell_count;
} tdb_map_pick;

/* A tuned size. Distances are in doublings, summed over the sizes. */
typedef struct {
    int64_t sizes[TDB_MAP_AXES];
    float distance;  /* from the plane: 0 when its other sizes are the problem's */
    uint32_t region; /* that serves these two sizes on the plane */
} tdb_map_point;

/* Starts with the first three members set, and the rest zero. */
typedef struct {
    uint32_t side, lowest, highest;

    tdb_inquiry inquiry; /* has the problem's own answer */
    const tdb_field *axes[TDB_MAP_AXES];
    tdb_map_point asked; /* the problem itself */
    int64_t *sizes;      /* of the cells along either axis */
    uint32_t *cells;     /* regions, row by row from the lowest */
    float *distances;    /* from each cell to the nearest point; NULL when there is none */
    tdb_buffer regions;  /* of tdb_map_region */
    tdb_buffer picks;    /* of tdb_map_pick */
    tdb_buffer points;   /* of tdb_map_point */
    tdb_names texts;
} tdb_pick_map;

#endif
