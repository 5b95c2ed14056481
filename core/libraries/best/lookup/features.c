#include "libraries/best/lookup/features.h"

#include "libraries/best/lookup/arithmetic.h"

/* Problems of different kinds are as far apart as sizes that differ 2^16-fold. */
#define OTHER_KIND 16.0F
#define ASSUMED_CUS 64.0F

/* 0 for an odd size, up to 2 for a multiple of 256. */
static float alignment(int64_t size) {
    return (float)__builtin_ctzll((uint64_t)size | 256) / 4;
}

static float field_feature(const tdb_field *field, int64_t value) {
    if (field->kind == TDB_FIELD_SIZE || field->kind == TDB_FIELD_AMOUNT) {
        return tdb_log2((float)(value + (field->kind == TDB_FIELD_AMOUNT))) / 2;
    }
    if (field->kind != TDB_FIELD_LAYOUT) {
        return OTHER_KIND * (float)value;
    }
    /* What counts in a layout is which dimension is contiguous. */
    const char last = (char)(value >> 32);
    return OTHER_KIND * (float)((last == 'C') - (last == 'N'));
}

size_t tdb_problem_features(const tdb_problem *problem, float features[TDB_MAX_FEATURES]) {
    const tdb_gemm_shape shape = tdb_problem_shape(problem, 0);
    const float g = tdb_log2((float)shape.g);
    const float m = tdb_log2((float)shape.m);
    const float n = tdb_log2((float)shape.n);
    const float k = tdb_log2((float)shape.k);
    const float outputs = g + m + n;
    const float derived[TDB_DERIVED_FEATURES] = {m - n, m + n, tdb_min(m, n), k - outputs / 2,
                                                 outputs + k};
    const float basic[] = {g,
                           m,
                           n,
                           k,
                           outputs,
                           alignment(shape.m),
                           alignment(shape.n),
                           alignment(shape.k),
                           (float)problem->type,
                           (float)tdb_problem_type_b(problem),
                           (float)tdb_problem_type_out(problem)};
    memcpy(features, derived, sizeof derived);
    memcpy(features + TDB_DERIVED_FEATURES, basic, sizeof basic);
    size_t count = TDB_DERIVED_FEATURES + TDB_COUNT(basic);
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    for (size_t position = 0; position < info->field_count; position++) {
        const tdb_field *field = info->fields[position];
        if (problem->operation != TDB_GEMM || field->kind != TDB_FIELD_SIZE) {
            features[count++] = field_feature(field, tdb_field_get(problem, field));
        }
    }
    return count;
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
    /* Attention and its kin loop over the tiles along M, where a gemm spreads them over the grid.
     */
    const float loops_over_m = tdb_operation_is_fused(problem->operation);
    for (size_t config = 0; config < pool->count; config++) {
        const float area = pool->tile_m[config] * pool->tile_n[config];
        const float k_step = pool->tile_k[config] * pool->split[config];
        const float m_tiles = tdb_ceiling(m / pool->tile_m[config]);
        const float n_tiles = tdb_ceiling(n / pool->tile_n[config]);
        const float k_tiles = tdb_ceiling(k / k_step);
        const float looped = 1 + loops_over_m * (m_tiles - 1);
        const float rounds =
            tdb_min(m_tiles / looped * n_tiles * pool->split[config] * batches_per_cu, 1e30F);
        const float iterations = k_tiles * looped;
        const float filled = tdb_log2(m * n / (m_tiles * n_tiles * area));
        const float load = tdb_log2(rounds);
        const float log_area = tdb_log2(area) - 12;
        const float log_split = tdb_log2(pool->split[config]);
        const float log_depth = tdb_log2(pool->tile_k[config]) - 5;
        effects->values[0][config] = filled;
        effects->values[1][config] = tdb_log2(k / (k_tiles * k_step));
        effects->values[2][config] = tdb_min(load, 0);
        effects->values[3][config] = tdb_clamp(load, 0, 2);
        effects->values[4][config] = tdb_clamp(load, 2, 5);
        effects->values[5][config] = tdb_log2(tdb_max(rounds, 1) / tdb_ceiling(rounds));
        effects->values[6][config] = tdb_log2(iterations / (iterations + 4));
        effects->values[7][config] = tdb_log2(iterations / (iterations + 32));
        effects->values[8][config] = log_area * size / 8;
        effects->values[9][config] = log_split * size / 4;
        effects->values[10][config] = log_split * depth / 4;
        effects->values[11][config] = log_depth * depth / 4;
        effects->values[12][config] = log_depth * size / 8;
        effects->values[13][config] = log_area * depth / 8;
        effects->values[14][config] = filled * tdb_clamp(load, 0, 2) / 2;
    }
}

void tdb_find_efficiencies(const tdb_pool *pool, const tdb_problem *problem, uint32_t cus,
                           const float weights[TDB_EFFECT_COUNT],
                           float efficiencies[TDB_MAX_POOL]) {
    tdb_effects effects;
    tdb_find_effects(pool, problem, cus, &effects);
    float sums[TDB_MAX_POOL] = {0};
    for (size_t effect = 0; effect < TDB_EFFECT_COUNT; effect++) {
        for (size_t config = 0; config < pool->count; config++) {
            sums[config] += weights[effect] * effects.values[effect][config];
        }
    }
    for (size_t config = 0; config < pool->count; config++) {
        efficiencies[config] = tdb_exp2(sums[config]);
    }
}
