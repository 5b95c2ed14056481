/* Models how padding, idle CUs and the length of its loop change each config's speed. */
#include "libraries/best/lookup/effects.h"

#include "libraries/best/lookup/arithmetic.h"

#define ASSUMED_CUS 64.0F

void tdb_pool_init(tdb_pool *pool) {
    pool->count = 0;
    for (size_t config = 0; config < TDB_MAX_POOL; config++) {
        pool->tile_m[config] = pool->tile_n[config] = pool->tile_k[config] = 1;
        pool->split[config] = 1;
    }
}

void tdb_find_effects(const tdb_pool *restrict pool, const tdb_problem *problem, uint32_t cus,
                      tdb_effects *restrict effects) {
    const tdb_gemm_shape shape = tdb_problem_shape(problem, 0);
    const float m = (float)shape.m;
    const float n = (float)shape.n;
    const float k = (float)shape.k;
    const float batches_per_cu = (float)shape.g / (cus != 0 ? (float)cus : ASSUMED_CUS);
    const float size = tdb_clamp(tdb_log2(batches_per_cu * m * n) - 12, -6, 6);
    const float depth = tdb_clamp(tdb_log2(k) - 9, -5, 5);
    /* A fused operation loops over the tiles along M, where a gemm spreads them over the grid. */
    const float loops_over_m = tdb_operation_is_fused(problem->operation);
    const size_t span = tdb_pool_span(pool);
    for (size_t config = 0; config < span; config++) {
        const float area = pool->tile_m[config] * pool->tile_n[config];
        const float k_step = pool->tile_k[config] * pool->split[config];
        const float m_tiles = tdb_ceiling(m / pool->tile_m[config]);
        const float n_tiles = tdb_ceiling(n / pool->tile_n[config]);
        const float k_tiles = tdb_ceiling(k / k_step);
        const float looped = 1 + loops_over_m * (m_tiles - 1);
        const float rounds =
            tdb_min(m_tiles / looped * n_tiles * pool->split[config] * batches_per_cu, 1e30F);
        const float steps = k_tiles * looped;
        const float filled = tdb_log2(m * n / (m_tiles * n_tiles * area));
        const float load = tdb_log2(rounds);
        const float log_area = tdb_log2(area) - 12;
        const float log_split = tdb_log2(pool->split[config]);
        const float log_step = tdb_log2(pool->tile_k[config]) - 5;
        effects->values[TDB_EFFECT_FILLED_TILES][config] = filled;
        effects->values[TDB_EFFECT_FILLED_DEPTH][config] = tdb_log2(k / (k_tiles * k_step));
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

void tdb_find_efficiencies(const tdb_pool *pool, const tdb_problem *problem, uint32_t cus,
                           const float weights[TDB_EFFECT_COUNT],
                           float efficiencies[TDB_MAX_POOL]) {
    tdb_effects effects;
    tdb_find_effects(pool, problem, cus, &effects);
    const size_t span = tdb_pool_span(pool);
    float sums[TDB_MAX_POOL] = {0};
    for (size_t effect = 0; effect < TDB_EFFECT_COUNT; effect++) {
        for (size_t config = 0; config < span; config++) {
            sums[config] += weights[effect] * effects.values[effect][config];
        }
    }
    for (size_t config = 0; config < span; config++) {
        efficiencies[config] = tdb_exp2(sums[config]);
    }
}
