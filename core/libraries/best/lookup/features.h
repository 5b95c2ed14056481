/* What the predictor knows of a problem, and of a config on a problem. */
#ifndef TDB_BEST_FEATURES_H
#define TDB_BEST_FEATURES_H

#include "model/gemm_shape.h"

#define TDB_MAX_FEATURES 48
#define TDB_MAX_POOL 128
#define TDB_EFFECT_COUNT 15

/* Fills `features`, and returns how many the problem's operation has. */
size_t tdb_problem_features(const tdb_problem *problem, float features[TDB_MAX_FEATURES]);

/* The first few features only restate later ones, and so are no part of a distance. */
#define TDB_DERIVED_FEATURES 5

/* The configs that a predictor chooses from. What is unknown of a config is 1. */
typedef struct {
    size_t count;
    float tile_m[TDB_MAX_POOL];
    float tile_n[TDB_MAX_POOL];
    float tile_k[TDB_MAX_POOL];
    float split[TDB_MAX_POOL];
} tdb_pool;

/* Terms that the log2 of a config's speed is taken to be linear in: padding, how well its
 * workgroups fill the CUs, its loop's length, and how its tile suits the problem's size.
 * The first is the log2 of the share of the tiles that the problem fills. */
typedef struct {
    float values[TDB_EFFECT_COUNT][TDB_MAX_POOL];
} tdb_effects;

/* `cus` may be 0 when it is unknown. */
void tdb_find_effects(const tdb_pool *pool, const tdb_problem *problem, uint32_t cus,
                      tdb_effects *effects);

/* 2 to the weighted sum of each config's effects. */
void tdb_find_efficiencies(const tdb_pool *pool, const tdb_problem *problem, uint32_t cus,
                           const float weights[TDB_EFFECT_COUNT], float efficiencies[TDB_MAX_POOL]);

#endif
