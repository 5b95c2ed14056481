/* Extremely randomised trees, which split problems by how the pool's configs do on them. */
#include "generate/training.h"

#include "libraries/best/lookup/arithmetic.h"
#include "support/random.h"

enum {
    SMALLEST_LEAF = 3,
    SPLIT_ATTEMPTS = 3,
};

typedef struct {
    const tdb_examples *examples;
    /* Shares to the fourth power: it matters which configs lead, and hardly how the slow ones do.
     */
    float (*targets)[TDB_MAX_POOL];
    uint16_t *members;
    uint16_t *sides; /* scratch, as long as the members */
    uint64_t random;
    tdb_buffer nodes;
} grower;

typedef struct {
    size_t first; /* its range of the members */
    size_t count;
    size_t depth;
    size_t link; /* where the parent names this node's offset; 0 for a root or a left half */
} branch;

typedef struct {
    size_t feature;
    float threshold;
    float score; /* 0 for no split */
} split;

static float random_fraction(grower *state) {
    return (float)(tdb_random_bits(&state->random) >> 8) / 16777216;
}

static float feature_of(const grower *state, size_t position, size_t feature) {
    return state->examples->features[state->members[position]][feature];
}

static void add_targets(const float *restrict targets, float *restrict sums) {
#pragma GCC unroll 8
    for (size_t config = 0; config < TDB_MAX_POOL; config++) {
        sums[config] += targets[config];
    }
}

/* Grows with how much the split lowers the squared error; 0 when a side would be too small. */
static float score_split(const grower *state, branch node, split trial, const float *totals) {
    /* The left side fills the scratch from its start, and the right from its end. */
    uint16_t *sides = state->sides;
    size_t left_count = 0;
    for (size_t seen = 0; seen < node.count; seen++) {
        const uint16_t member = state->members[node.first + seen];
        sides[left_count] = member;
        sides[node.count - 1 - (seen - left_count)] = member;
        left_count += state->examples->features[member][trial.feature] <= trial.threshold;
    }
    if (left_count < SMALLEST_LEAF || node.count - left_count < SMALLEST_LEAF) {
        return 0;
    }
    const bool sum_left = 2 * left_count <= node.count;
    const size_t count = sum_left ? left_count : node.count - left_count;
    float sums[TDB_MAX_POOL] = {0};
    for (size_t place = 0; place < count; place++) {
        add_targets(state->targets[sides[sum_left ? place : node.count - 1 - place]], sums);
    }
    const float fraction = (float)count / (float)node.count;
    float lanes[8] = {0};
    for (size_t start = 0; start < TDB_MAX_POOL; start += TDB_COUNT(lanes)) {
        for (size_t lane = 0; lane < TDB_COUNT(lanes); lane++) {
            const float excess = sums[start + lane] - totals[start + lane] * fraction;
            lanes[lane] += excess * excess;
        }
    }
    /* Never 0, so that even examples that behave alike end in small leaves. */
    float score = 1e-12F;
    for (size_t lane = 0; lane < TDB_COUNT(lanes); lane++) {
        score += lanes[lane];
    }
    return score / ((float)count * (1 - fraction));
}

typedef struct {
    float lowest[TDB_MAX_FEATURES];
    float highest[TDB_MAX_FEATURES];
} ranges;

static void widen(const float *restrict features, size_t count, ranges *restrict found) {
    const size_t span = tdb_whole_vectors(count);
    for (size_t feature = 0; feature < span; feature++) {
        found->lowest[feature] = tdb_min(found->lowest[feature], features[feature]);
        found->highest[feature] = tdb_max(found->highest[feature], features[feature]);
    }
}

/* Tries one random threshold on every feature. */
static split find_split(grower *state, branch node) {
    const tdb_examples *examples = state->examples;
    float totals[TDB_MAX_POOL] = {0};
    ranges found;
    memcpy(found.lowest, examples->features[state->members[node.first]], sizeof found.lowest);
    memcpy(found.highest, found.lowest, sizeof found.highest);
    for (size_t position = node.first; position < node.first + node.count; position++) {
        add_targets(state->targets[state->members[position]], totals);
        widen(examples->features[state->members[position]], examples->model.features.count, &found);
    }
    split best = {0};
    for (size_t feature = 0; feature < examples->model.features.count; feature++) {
        const float lowest = found.lowest[feature];
        const float highest = found.highest[feature];
        split trial = {feature, lowest + (highest - lowest) * random_fraction(state), 0};
        trial.score = lowest < highest ? score_split(state, node, trial, totals) : 0;
        best = trial.score > best.score ? trial : best;
    }
    return best;
}

static split choose_split(grower *state, branch node) {
    split best = {0};
    const bool may_split =
        node.count >= (size_t)2 * SMALLEST_LEAF && node.depth < TDB_MAX_TREE_DEPTH;
    const int attempts = node.count > TDB_MAX_LEAF_MEMBERS ? SPLIT_ATTEMPTS : 1;
    for (int attempt = 0; may_split && attempt < attempts && best.score == 0; attempt++) {
        best = find_split(state, node);
    }
    return best;
}

/* Moves the left half's members to the front, and returns their count. */
static size_t partition(const grower *state, branch node, split chosen) {
    size_t left_end = node.first;
    for (size_t position = node.first; position < node.first + node.count; position++) {
        if (feature_of(state, position, chosen.feature) <= chosen.threshold) {
            const uint16_t member = state->members[position];
            state->members[position] = state->members[left_end];
            state->members[left_end++] = member;
        }
    }
    return left_end - node.first;
}

static void add_leaf(grower *state, branch node) {
    const size_t count = node.count < TDB_MAX_LEAF_MEMBERS ? node.count : TDB_MAX_LEAF_MEMBERS;
    tdb_buffer_add_u16(&state->nodes, TDB_LEAF);
    tdb_buffer_add_u16(&state->nodes, (uint16_t)count);
    for (size_t member = 0; member < count; member++) {
        tdb_buffer_add_u16(&state->nodes, state->members[node.first + member * node.count / count]);
    }
}

static void grow_tree(grower *state) {
    tdb_buffer *nodes = &state->nodes;
    branch pending[TDB_MAX_TREE_DEPTH + 1] = {{.count = state->examples->count}};
    for (size_t count = 1; count > 0 && !nodes->failed;) {
        const branch node = pending[--count];
        if (node.link != 0) {
            tdb_store_u32((uint8_t *)nodes->bytes + node.link, (uint32_t)nodes->size);
        }
        const split chosen = choose_split(state, node);
        if (chosen.score == 0) {
            add_leaf(state, node);
            continue;
        }
        const size_t left_count = partition(state, node, chosen);
        tdb_buffer_add_u16(nodes, (uint16_t)chosen.feature);
        tdb_buffer_add_u32(nodes, tdb_bits_of_float(chosen.threshold));
        pending[count++] =
            (branch){node.first + left_count, node.count - left_count, node.depth + 1, nodes->size};
        pending[count++] = (branch){node.first, left_count, node.depth + 1, 0};
        tdb_buffer_add_u32(nodes, 0);
    }
}

tdb_status tdb_grow_forest(const tdb_examples *examples, tdb_buffer *forest, tdb_error *error) {
    tdb_arena scratch = {0};
    grower state = {.examples = examples,
                    .targets = tdb_arena_allocate(&scratch, examples->count, sizeof *state.targets),
                    .members = TDB_NEW(&scratch, uint16_t, examples->count),
                    .sides = TDB_NEW(&scratch, uint16_t, examples->count)};
    forest->failed = state.targets == NULL || state.members == NULL || state.sides == NULL;
    for (size_t example = 0; example < examples->count && !forest->failed; example++) {
        state.members[example] = (uint16_t)example;
        for (size_t config = 0; config < examples->pool.count; config++) {
            const float square =
                examples->shares[example][config] * examples->shares[example][config];
            state.targets[example][config] = square * square;
        }
    }
    for (size_t tree = 0; tree < TDB_TREE_COUNT && !forest->failed; tree++) {
        tdb_buffer_add_u32(forest, (uint32_t)state.nodes.size);
        grow_tree(&state);
    }
    forest->failed |= state.nodes.failed;
    tdb_buffer_add_text(forest, tdb_buffer_text(&state.nodes));
    tdb_buffer_free(&state.nodes);
    tdb_arena_free(&scratch);
    return tdb_buffer_status(forest, error);
}
