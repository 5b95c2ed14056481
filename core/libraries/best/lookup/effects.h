/* What the predictor knows of a config on a problem. */
#ifndef TDB_BEST_LOOKUP_EFFECTS_H
#define TDB_BEST_LOOKUP_EFFECTS_H

#include "libraries/best/lookup/arithmetic.h"
#include "model/gemm_shape.h"
#include "model/problem.h"

#define TDB_MAX_POOL 128

/* Terms that the log2 of a config's speed is taken to be linear in. A round is one workgroup on
 * every CU. The size is the result's share for a CU, and the depth is K. */
typedef enum {
    TDB_EFFECT_FILLED_TILES, /* the log2 of the share of the tiles that the problem fills */
    TDB_EFFECT_FILLED_DEPTH, /* the same along K */
    TDB_EFFECT_IDLE_CUS,     /* under one round */
    TDB_EFFECT_FIRST_ROUNDS, /* from 1 to 4 */
    TDB_EFFECT_LATER_ROUNDS, /* from 4 to 32 */
    TDB_EFFECT_LAST_ROUND,   /* how full it is */
    TDB_EFFECT_SHORT_LOOP,   /* a prologue of 4 steps along K */
    TDB_EFFECT_LONG_LOOP,    /* one of 32 */
    TDB_EFFECT_AREA_BY_SIZE,
    TDB_EFFECT_SPLIT_BY_SIZE,
    TDB_EFFECT_SPLIT_BY_DEPTH,
    TDB_EFFECT_STEP_BY_DEPTH, /* the step is the tile's K */
    TDB_EFFECT_STEP_BY_SIZE,
    TDB_EFFECT_AREA_BY_DEPTH,
    TDB_EFFECT_FILLED_BY_ROUNDS,
    TDB_EFFECT_COUNT,
} tdb_effect;

/* Files store these names, so a changed formula takes a new one. */
#define TDB_EFFECT_NAMES                                                                           \
    "filled_tiles filled_depth idle_cus first_rounds later_rounds last_round short_loop "          \
    "long_loop area_by_size split_by_size split_by_depth step_by_depth step_by_size "              \
    "area_by_depth filled_by_rounds"

/* The configs that a predictor chooses from. What is unknown of a config is 1, and so is all of
 * those past the count. */
typedef struct {
    size_t count;
    float tile_m[TDB_MAX_POOL];
    float tile_n[TDB_MAX_POOL];
    float tile_k[TDB_MAX_POOL];
    float split[TDB_MAX_POOL];
} tdb_pool;

void tdb_pool_init(tdb_pool *pool);

/* The pool must have room. */
void tdb_pool_add(tdb_pool *pool, tdb_tiling tiling);

#define TDB_LANES 8

/* At -O2, gcc vectorises only loops with no remainder. */
static inline size_t tdb_whole_vectors(size_t count) {
    return (count + TDB_LANES - 1) / TDB_LANES * TDB_LANES;
}

static inline size_t tdb_pool_span(const tdb_pool *pool) {
    return tdb_whole_vectors(pool->count);
}

/* What a problem spreads over a device. */
typedef struct {
    float m, n, k;
    float batches_per_cu;
    float loops_over_m; /* 1 where the tiles along M are a loop, as in a fused operation, else 0 */
} tdb_grid;

/* `cus` may be 0 when it is unknown. */
tdb_grid tdb_grid_of(const tdb_problem *problem, uint32_t cus);

typedef struct {
    float m, n, k;
    float rounds;
    float steps; /* of one workgroup's loops */
} tdb_tile_counts;

static inline tdb_tile_counts tdb_count_tiles(const tdb_pool *pool, size_t config, tdb_grid grid) {
    const float m = tdb_ceiling(grid.m / pool->tile_m[config]);
    const float n = tdb_ceiling(grid.n / pool->tile_n[config]);
    const float k = tdb_ceiling(grid.k / (pool->tile_k[config] * pool->split[config]));
    const float looped = 1 + grid.loops_over_m * (m - 1);
    const float rounds = tdb_min(m / looped * n * pool->split[config] * grid.batches_per_cu, 1e30F);
    return (tdb_tile_counts){m, n, k, rounds, k * looped};
}

typedef struct {
    float values[TDB_EFFECT_COUNT][TDB_MAX_POOL];
} tdb_effects;

void tdb_find_effects(const tdb_pool *pool, const tdb_problem *problem, uint32_t cus,
                      tdb_effects *effects);

/* Gives the weighted sum of each config's effects, and its efficiency, which is 2 to that sum. */
void tdb_weigh_effects(const tdb_pool *pool, const tdb_effects *effects,
                       const float weights[TDB_EFFECT_COUNT], float sums[TDB_MAX_POOL],
                       float efficiencies[TDB_MAX_POOL]);

#endif
