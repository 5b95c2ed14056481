/* Counts each config's tiles, rounds and work on a problem. */
#include "libraries/best/lookup/pair_inputs.h"

#include "libraries/best/lookup/multiply.h"

/* A config that costs more than 2^3 times the least is out of the race, by however much. */
#define LARGEST_EXCESS 3.0F

/* Most are logarithms. The first few effects come before them. */
enum {
    ROUNDS = TDB_EFFECT_LONG_LOOP + 1,
    TILES_ALONG_M,
    TILES_ALONG_N,
    TILES_ALONG_K,
    FILLED_M,
    FILLED_N,
    FILLED_ROUNDS,
    FILLED_ROUNDS_OF_2, /* with that many workgroups at once on a CU */
    FILLED_ROUNDS_OF_3,
    FILLED_ROUNDS_OF_4,
    DIVIDES_RESULT,
    /* These are costs, each relative to the least in the pool. */
    ARITHMETIC,
    LOADS_OF_A_CU,
    STEPS,
    ALL_LOADS,
    ALL_STORES,
};

_Static_assert(ALL_STORES + 1 == TDB_PAIR_INPUTS, "every input has a name");

static inline float filled_rounds(float rounds, float at_once) {
    return tdb_log2(tdb_max(rounds / at_once, 1) / tdb_ceiling(rounds / at_once));
}

static void relate_to_least(const tdb_pool *pool, float *restrict costs) {
    const size_t span = tdb_pool_span(pool);
    float lanes[TDB_LANES];
    for (size_t config = pool->count; config < span; config++) {
        costs[config] = costs[0];
    }
    memcpy(lanes, costs, sizeof lanes);
    for (size_t start = 0; start < span; start += TDB_LANES) {
        for (size_t lane = 0; lane < TDB_LANES; lane++) {
            lanes[lane] = tdb_min(lanes[lane], costs[start + lane]);
        }
    }
    float least = lanes[0];
    for (size_t lane = 1; lane < TDB_LANES; lane++) {
        least = tdb_min(least, lanes[lane]);
    }
    for (size_t config = 0; config < span; config++) {
        costs[config] = tdb_min(costs[config] - least, LARGEST_EXCESS);
    }
}

void tdb_find_pair_inputs(const tdb_pool *restrict pool, const tdb_problem *problem, uint32_t cus,
                          const tdb_effects *restrict effects, tdb_pair_inputs *restrict inputs) {
    const tdb_grid grid = tdb_grid_of(problem, cus);
    const size_t span = tdb_pool_span(pool);
    memcpy(inputs->values, effects->values, ROUNDS * sizeof inputs->values[0]);
    for (size_t config = 0; config < span; config++) {
        const tdb_tile_counts tiles = tdb_count_tiles(pool, config, grid);
        const float tile_m = pool->tile_m[config];
        const float tile_n = pool->tile_n[config];
        const float load = tdb_log2(tiles.rounds);
        const float whole_load = tdb_log2(tdb_ceiling(tiles.rounds));
        const float steps = tdb_log2(tiles.steps);
        const float area = tdb_log2(tile_m * tile_n);
        const float depth = tdb_log2(pool->tile_k[config]);
        const float loads = steps + depth + tdb_log2(tile_m + tile_n);
        const float filled_m = grid.m / (tiles.m * tile_m);
        const float filled_n = grid.n / (tiles.n * tile_n);
        inputs->values[ROUNDS][config] = load;
        inputs->values[TILES_ALONG_M][config] = tdb_log2(tiles.m);
        inputs->values[TILES_ALONG_N][config] = tdb_log2(tiles.n);
        inputs->values[TILES_ALONG_K][config] = tdb_log2(tiles.k);
        inputs->values[FILLED_M][config] = tdb_log2(filled_m);
        inputs->values[FILLED_N][config] = tdb_log2(filled_n);
        inputs->values[FILLED_ROUNDS][config] = load - whole_load;
        inputs->values[FILLED_ROUNDS_OF_2][config] = filled_rounds(tiles.rounds, 2);
        inputs->values[FILLED_ROUNDS_OF_3][config] = filled_rounds(tiles.rounds, 3);
        inputs->values[FILLED_ROUNDS_OF_4][config] = filled_rounds(tiles.rounds, 4);
        inputs->values[DIVIDES_RESULT][config] = filled_m * filled_n >= 1 ? 1.0F : 0.0F;
        inputs->values[ARITHMETIC][config] = whole_load + steps + depth + area;
        inputs->values[LOADS_OF_A_CU][config] = whole_load + loads;
        inputs->values[STEPS][config] = whole_load + steps;
        inputs->values[ALL_LOADS][config] = load + loads;
        inputs->values[ALL_STORES][config] = load + area;
    }
    for (size_t cost = ARITHMETIC; cost < TDB_PAIR_INPUTS; cost++) {
        relate_to_least(pool, inputs->values[cost]);
    }
}

TDB_ALSO_WIDE static void standardise_pairs(const tdb_pool *pool,
                                            const tdb_scaling scalings[TDB_PAIR_INPUTS],
                                            tdb_pair_inputs *inputs) {
    const size_t span = tdb_pool_span(pool);
    for (size_t input = 0; input < TDB_PAIR_INPUTS; input++) {
        const tdb_scaling scaling = scalings[input];
        for (size_t config = 0; config < span; config++) {
            inputs->values[input][config] = tdb_standardise(scaling, inputs->values[input][config]);
        }
    }
}

void tdb_standardise_pairs(const tdb_pool *pool, const tdb_scaling scalings[TDB_PAIR_INPUTS],
                           tdb_pair_inputs *inputs) {
    standardise_pairs(pool, scalings, inputs);
}
