/* The baseline "nearest": the cover's members that cover the closest measured problem go first. */
#ifndef TDB_GENERATE_NEAREST_H
#define TDB_GENERATE_NEAREST_H

#include "generate/list.h"

#define TDB_NEAREST_AXES 8

typedef struct {
    const tdb_matrix *matrix;
    double (*points)[TDB_NEAREST_AXES];
    double weights[TDB_NEAREST_AXES]; /* the inverse of each axis's variance */
} tdb_nearest;

tdb_status tdb_nearest_fit(const tdb_matrix *matrix, tdb_arena *arena, tdb_nearest *nearest,
                           tdb_error *error);

/* Reorders `cover` into `ranking`, up to `wanted` configs, and returns their count. */
size_t tdb_nearest_rank(const tdb_nearest *nearest, const tdb_problem *problem,
                        const tdb_list *cover, double threshold, size_t wanted, uint32_t *ranking);

#endif
