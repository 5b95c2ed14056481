/* Finds a problem's neighbours in the forest. */
#include "libraries/best/lookup/predictor.h"

/* Keeps an example that nearly equals the problem from taking all the weight. */
#define DISTANCE_FLOOR 2.0F

enum {
    MAX_VOTED = TDB_MAX_TREES * TDB_MAX_LEAF_MEMBERS,
    VOTE_SLOTS = 1024,
};

static float load_float(const uint8_t *bytes) {
    return tdb_float_of_bits(tdb_load_u32(bytes));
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
        const uint8_t *row = tdb_example_row(predictor, example);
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
