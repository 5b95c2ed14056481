/* Finds a problem's neighbours in the forest, and ranks configs by their results. */
#include "libraries/best/lookup/predictor.h"

#include "libraries/best/lookup/arithmetic.h"

/* Keeps an example that nearly equals the problem from taking all the weight. */
#define DISTANCE_FLOOR 2.0F
#define SMALLEST_GAIN 1e-7F

enum {
    MAX_VOTED = TDB_MAX_TREES * TDB_MAX_LEAF_MEMBERS,
    VOTE_SLOTS = 1024,
};

static float load_float(const uint8_t *bytes) {
    return tdb_float_of_bits(tdb_load_u32(bytes));
}

static const uint8_t *example_row(const tdb_predictor *predictor, uint32_t example) {
    return predictor->examples + example * predictor->example_size;
}

typedef struct {
    uint16_t slots[VOTE_SLOTS]; /* a position in the arrays below, plus 1 */
    uint16_t examples[MAX_VOTED];
    float votes[MAX_VOTED];
    uint16_t count;
} ballot;

static void vote(ballot *state, uint16_t example, float share) {
    size_t slot = example % VOTE_SLOTS;
    while (state->slots[slot] != 0 && state->examples[state->slots[slot] - 1] != example) {
        slot = (slot + 1) % VOTE_SLOTS;
    }
    if (state->slots[slot] == 0) {
        state->examples[state->count] = example;
        state->votes[state->count] = 0;
        state->slots[slot] = ++state->count;
    }
    state->votes[state->slots[slot] - 1] += share;
}

/* The members of the leaf that the problem reaches share the tree's vote. */
static void vote_by_tree(const tdb_predictor *predictor, size_t tree, const float *features,
                         ballot *state) {
    const uint8_t *node = predictor->nodes.bytes + tdb_load_u32(predictor->roots + 4 * tree);
    while (tdb_load_u16(node) != TDB_LEAF) {
        const bool left = features[tdb_load_u16(node)] <= load_float(node + 2);
        node = left ? node + TDB_NODE_SIZE : predictor->nodes.bytes + tdb_load_u32(node + 6);
    }
    const size_t count = tdb_load_u16(node + 2);
    const float share = 1 / (float)count;
    for (size_t member = 0; member < count; member++) {
        vote(state, tdb_load_u16(node + 4 + 2 * member), share);
    }
}

static float distance_to(const tdb_predictor *predictor, const uint8_t *row,
                         const float *features) {
    float distance = 0;
    for (size_t feature = predictor->features.derived_count; feature < predictor->features.count;
         feature++) {
        const float difference =
            features[feature] - load_float(row + TDB_EXAMPLE_HEADER_SIZE + 4 * feature);
        distance += tdb_max(difference, -difference);
    }
    return distance;
}

static size_t insert_by_weight(tdb_neighbour *neighbours, size_t count, tdb_neighbour added) {
    if (count == TDB_MAX_NEIGHBOURS && added.weight <= neighbours[count - 1].weight) {
        return count;
    }
    count += count < TDB_MAX_NEIGHBOURS;
    size_t position = count - 1;
    for (; position > 0 && neighbours[position - 1].weight < added.weight; position--) {
        neighbours[position] = neighbours[position - 1];
    }
    neighbours[position] = added;
    return count;
}

size_t tdb_find_neighbours(const tdb_predictor *predictor, const float *features, uint32_t left_out,
                           tdb_neighbour neighbours[TDB_MAX_NEIGHBOURS]) {
    ballot state;
    state.count = 0;
    memset(state.slots, 0, sizeof state.slots);
    for (size_t tree = 0; tree < predictor->tree_count; tree++) {
        vote_by_tree(predictor, tree, features, &state);
    }
    size_t count = 0;
    for (size_t position = 0; position < state.count; position++) {
        const uint32_t example = state.examples[position];
        const uint8_t *row = example_row(predictor, example);
        const float weight =
            state.votes[position] / (distance_to(predictor, row, features) + DISTANCE_FLOOR);
        if (example != left_out) {
            count = insert_by_weight(neighbours, count,
                                     (tdb_neighbour){example, tdb_load_u32(row), weight});
        }
    }
    float total = 0;
    for (size_t position = 0; position < count; position++) {
        total += neighbours[position].weight;
    }
    for (size_t position = 0; position < count; position++) {
        neighbours[position].weight /= total;
    }
    return count;
}

/* What each config would reach on the problem, according to each neighbour, times its weight.
 * The loops over it go by lanes, two vectors at a time, so that they vectorise at -O2. */
typedef struct {
    float values[TDB_MAX_NEIGHBOURS][TDB_MAX_POOL];
    float levels[TDB_MAX_NEIGHBOURS]; /* the most that the configs ranked so far reach */
    size_t neighbour_count;
    const tdb_pool *pool;
} forecast;

/* Keeps several maxima, so that no comparison waits for the one before it. */
static float largest(const float *values, size_t span) {
    float lanes[TDB_LANES] = {0};
    for (size_t start = 0; start < span; start += TDB_LANES) {
#pragma GCC unroll 2
        for (size_t lane = 0; lane < TDB_LANES; lane++) {
            lanes[lane] = tdb_max(lanes[lane], values[start + lane]);
        }
    }
    float result = 0;
    for (size_t lane = 0; lane < TDB_LANES; lane++) {
        result = tdb_max(result, lanes[lane]);
    }
    return result;
}

static void carry_over(const tdb_predictor *predictor, tdb_neighbour neighbour,
                       const float *efficiencies, float *restrict values) {
    const uint8_t *row = example_row(predictor, neighbour.example);
    const size_t span = tdb_pool_span(&predictor->pool);
    uint16_t merits[TDB_MAX_POOL];
    memset(merits + span - TDB_LANES, 0, TDB_LANES * sizeof *merits);
    memcpy(merits, row + TDB_EXAMPLE_HEADER_SIZE + 4 * predictor->features.count,
           predictor->pool.count * sizeof *merits);
    for (size_t start = 0; start < span; start += TDB_LANES) {
        for (size_t lane = 0; lane < TDB_LANES; lane++) {
            values[start + lane] = (float)merits[start + lane] * efficiencies[start + lane];
        }
    }
    const float peak = largest(values, span);
    const float scale = peak > 0 ? neighbour.weight * load_float(row + 4) / peak : 0;
    for (size_t start = 0; start < span; start += TDB_LANES) {
#pragma GCC unroll 2
        for (size_t lane = 0; lane < TDB_LANES; lane++) {
            values[start + lane] *= scale;
        }
    }
}

/* Returns the largest gain. */
static float find_gains(const forecast *state, const float *open, float *restrict gains) {
    const size_t span = tdb_pool_span(state->pool);
    for (size_t start = 0; start < span; start += TDB_LANES) {
        float sums[TDB_LANES] = {0};
        for (size_t neighbour = 0; neighbour < state->neighbour_count; neighbour++) {
            const float level = state->levels[neighbour];
#pragma GCC unroll 2
            for (size_t lane = 0; lane < TDB_LANES; lane++) {
                sums[lane] += tdb_max(state->values[neighbour][start + lane], level) - level;
            }
        }
        for (size_t lane = 0; lane < TDB_LANES; lane++) {
            gains[start + lane] = sums[lane] * open[start + lane];
        }
    }
    return largest(gains, span);
}

/* The open config that adds most. Once none adds anything, the ranking starts afresh. */
static size_t next_config(forecast *state, const float *open) {
    float gains[TDB_MAX_POOL];
    float peak = find_gains(state, open, gains);
    if (peak <= SMALLEST_GAIN) {
        memset(state->levels, 0, sizeof state->levels);
        peak = find_gains(state, open, gains);
    }
    size_t config = 0;
    while (config < state->pool->count && (open[config] == 0 || gains[config] < peak)) {
        config++;
    }
    return config;
}

void tdb_predict(const tdb_predictor *predictor, const tdb_problem *problem, uint32_t cus,
                 const bool *usable, size_t wanted, tdb_prediction *prediction) {
    float features[TDB_MAX_FEATURES];
    float efficiencies[TDB_MAX_POOL];
    float open[TDB_MAX_POOL] = {0};
    forecast state;
    tdb_problem_features(&predictor->features, problem, features);
    tdb_find_efficiencies(&predictor->pool, problem, cus, predictor->weights, efficiencies);
    state.pool = &predictor->pool;
    state.neighbour_count =
        tdb_find_neighbours(predictor, features, UINT32_MAX, prediction->neighbours);
    prediction->neighbour_count = state.neighbour_count;
    for (size_t neighbour = 0; neighbour < state.neighbour_count; neighbour++) {
        carry_over(predictor, prediction->neighbours[neighbour], efficiencies,
                   state.values[neighbour]);
        state.levels[neighbour] = 0;
    }
    for (size_t config = 0; config < predictor->pool.count; config++) {
        open[config] = usable == NULL || usable[config] ? 1.0F : 0.0F;
    }
    for (prediction->count = 0; prediction->count < wanted; prediction->count++) {
        const size_t config = next_config(&state, open);
        if (config == predictor->pool.count) {
            break;
        }
        float expected = 0;
        for (size_t neighbour = 0; neighbour < state.neighbour_count; neighbour++) {
            expected += state.values[neighbour][config];
            state.levels[neighbour] =
                tdb_max(state.levels[neighbour], state.values[neighbour][config]);
        }
        open[config] = 0;
        prediction->configs[prediction->count] = predictor->configs[config];
        prediction->expected[prediction->count] = tdb_min(expected, 1);
    }
}
