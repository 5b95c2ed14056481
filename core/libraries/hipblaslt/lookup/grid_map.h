/* A shortcut from M and N to the rows that they round up to at batch 1. A real grid has a few dozen
 * values of each, so both are looked up at once, in place of one search after another. */
#ifndef TDB_HIPBLASLT_GRID_MAP_H
#define TDB_HIPBLASLT_GRID_MAP_H

#include <string.h>

#include "libraries/hipblaslt/lookup/column.h"

/* The distinct values along one side. A size's bucket leads to `span` values that hold its own. */
typedef struct {
    int64_t *values;
    uint8_t *firsts;
    int64_t largest;
    uint32_t count;
    uint32_t span;
} tdb_grid_axis;

typedef struct {
    uint32_t first, end;
} tdb_row_span;

/* A table that is too large or too sparse, or that has a size twice, has no spans. */
typedef struct {
    tdb_grid_axis axes[2];
    tdb_row_span *spans; /* for each M, then each N */
} tdb_grid_map;

/* False when memory runs out. */
bool tdb_grid_map_build(tdb_grid_map *map, const tdb_column *columns, tdb_arena *arena);

/* 32 to an octave: the exponent of a double, and the first five bits of its fraction. */
static inline size_t tdb_size_bucket(int64_t size) {
    const double real = (double)(size + 1);
    uint64_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return (size_t)((bits >> 47) - (1023U << 5));
}

static inline uint32_t tdb_axis_round_up(const tdb_grid_axis *axis, int64_t size) {
    const uint32_t first =
        axis->firsts[tdb_size_bucket(size < axis->largest ? size : axis->largest)];
    return tdb_round_up(axis->values, first, first + axis->span, size);
}

static inline tdb_row_span tdb_grid_map_find(const tdb_grid_map *map, int64_t m, int64_t n) {
    const tdb_grid_axis *ns = &map->axes[TDB_LOGIC_N];
    return map->spans[tdb_axis_round_up(&map->axes[TDB_LOGIC_M], m) * ns->count +
                      tdb_axis_round_up(ns, n)];
}

#endif
