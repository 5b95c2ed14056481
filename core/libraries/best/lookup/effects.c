/* Models how padding, idle CUs and the length of its loop change each config's speed. */
#include "libraries/best/lookup/effects.h"

#include "model/answer.h"

#define ASSUMED_CUS 64.0F

void tdb_pool_init(tdb_pool *pool) {
    pool->count = 0;
    for (size_t config = 0; config < TDB_MAX_POOL; config++) {
        pool->tile_m[config] = pool->tile_n[config] = pool->tile_k[config] = 1;
        pool->split[config] = 1;
    }
}

static float size_or_one(int64_t size) {
    return tdb_is_tile_size(size) ? (float)size : 1;
}

void tdb_pool_add(tdb_pool *pool, tdb_tiling tiling) {
    pool->tile_m[pool->count] = size_or_one(tiling.m);
    pool->tile_n[pool->count] = size_or_one(tiling.n);
    pool->tile_k[pool->count] = size_or_one(tiling.k);
    pool->split[pool->count++] = size_or_one(tiling.split);
}

tdb_grid tdb_grid_of(const tdb_problem *problem, uint32_t cus) {
    const tdb_gemm_shape shape = tdb_problem_shape(problem, 0);
    return (tdb_grid){(float)shape.m, (float)shape.n, (float)shape.k,
                      (float)shape.g / (cus != 0 ? (float)cus : ASSUMED_CUS),
                      tdb_operation_is_fused(problem->operation)};
}

void tdb_find_effects(const tdb_pool *restrict pool, const tdb_problem *problem, uint32_t cus,
                      tdb_effects *restrict effects) {
    const tdb_grid grid = tdb_grid_of(problem, cus);
    const float size = tdb_clamp(tdb_log2(grid.batches_per_cu * grid.m * grid.n) - 12, -6, 6);
    const float depth = tdb_clamp(tdb_log2(grid.k) - 9, -5, 5);
    const size_t span = tdb_pool_span(pool);
    for (size_t config = 0; config < span; config++) {
        const tdb_tile_counts tiles = tdb_count_tiles(pool, config, grid);
        const float area = pool->tile_m[config] * pool->tile_n[config];
        const float k_step = pool->tile_k[config] * pool->split[config];
        const float rounds = tiles.rounds;
        const float steps = tiles.steps;
        const float filled = tdb_log2(grid.m * grid.n / (tiles.m * tiles.n * area));
        const float load = tdb_log2(rounds);
        const float log_area = tdb_log2(area) - 12;
        const float log_split = tdb_log2(pool->split[config]);
        const float log_step = tdb_log2(pool->tile_k[config]) - 5;
        effects->values[TDB_EFFECT_FILLED_TILES][config] = filled;
        effects->values[TDB_EFFECT_FILLED_DEPTH][config] = tdb_log2(grid.k / (tiles.k * k_step));
        effects->values[TDB_EFFECT_IDLE_CUS][config] = tdb_min(load, 0);
        effects->values[TDB_EFFECT_FIRST_ROUNDS][config] = tdb_clamp(load, 0, 2);
        effects->values[TDB_EFFECT_LATER_ROUNDS][config] = tdb_clamp(load, 2, 5);
        effects->values[TDB_EFFECT_LAST_ROUND][config] =
            tdb_log2(tdb_max(rounds, 1) / tdb_ceiling(rounds));
        effects->values[TDB_EFFECT_SHORT_LOOP][config] = tdb_log2(steps / (steps + 4));
        effects->values[TDB_EFFECT_LONG_LOOP][config] = tdb_log2(steps / (steps + 32));
        effects->values[TDB_EFFECT_AREA_BY_SIZE][config] = log_area * size / 8;
        effects->values[TDB_EFFECT_SPLIT_BY_SIZE][config] = log_split * size / 4;
        effects->values[TDB_EFFECT_SPLIT_BY_DEPTH][config] = log_split * depth / 4;
        effects->values[TDB_EFFECT_STEP_BY_DEPTH][config] = log_step * depth / 4;
        effects->values[TDB_EFFECT_STEP_BY_SIZE][config] = log_step * size / 8;
        effects->values[TDB_EFFECT_AREA_BY_DEPTH][config] = log_area * depth / 8;
        effects->values[TDB_EFFECT_FILLED_BY_ROUNDS][config] = filled * tdb_clamp(load, 0, 2) / 2;
    }
}

void tdb_weigh_effects(const tdb_pool *pool, const tdb_effects *restrict effects,
                       const float weights[restrict TDB_EFFECT_COUNT],
                       float sums[restrict TDB_MAX_POOL],
                       float efficiencies[restrict TDB_MAX_POOL]) {
    const size_t span = tdb_pool_span(pool);
    memset(sums, 0, TDB_MAX_POOL * sizeof *sums);
    for (size_t effect = 0; effect < TDB_EFFECT_COUNT; effect++) {
        for (size_t config = 0; config < span; config++) {
            sums[config] += weights[effect] * effects->values[effect][config];
        }
    }
    for (size_t config = 0; config < span; config++) {
        efficiencies[config] = tdb_exp2(sums[config]);
    }
}
