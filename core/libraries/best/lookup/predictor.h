/* A stored predictor: its pool of configs, its examples, its forest and any networks. */
#ifndef TDB_BEST_PREDICTOR_H
#define TDB_BEST_PREDICTOR_H

#include "libraries/best/lookup/ensemble.h"
#include "libraries/best/lookup/model.h"

#define TDB_PART_PREDICTOR TDB_TAG('P', 'R', 'E', 'D')

#define TDB_MAX_TREES 48
#define TDB_MAX_TREE_DEPTH 40
#define TDB_MAX_LEAF_MEMBERS 12
#define TDB_MAX_EXAMPLES 8192
#define TDB_MAX_NEIGHBOURS 24

/* The part's sections, in order; docs/file-format.md has their rows. */
enum {
    TDB_PREDICTOR_COUNTS_SIZE = 16, /* which the weights follow */
    TDB_POOL_ROW_SIZE = 20,
    TDB_EXAMPLE_HEADER_SIZE = 8,
    TDB_NODE_SIZE = 10,
    TDB_LEAF = 0xFFFF, /* in place of a node's feature */
};

typedef struct {
    tdb_pool pool;
    uint32_t configs[TDB_MAX_POOL];
    float weights[TDB_EFFECT_COUNT];
    tdb_feature_set features;
    size_t example_count;
    size_t example_size;
    size_t tree_count;
    const uint8_t *examples;
    const uint8_t *roots;
    tdb_bytes nodes;
    tdb_ensemble ensemble;
} tdb_predictor;

/* Validates the parts. The examples and configs must be below these counts. */
bool tdb_predictor_open(tdb_bytes part, tdb_bytes networks, const tdb_model *model,
                        size_t problem_count, size_t config_count, tdb_predictor *predictor);

static inline const uint8_t *tdb_example_row(const tdb_predictor *predictor, uint32_t example) {
    return predictor->examples + example * predictor->example_size;
}

/* Of the example's best speed, that the pool reaches. */
static inline float tdb_example_best_share(const tdb_predictor *predictor, uint32_t example) {
    return tdb_float_of_bits(tdb_load_u32(tdb_example_row(predictor, example) + 4));
}

static inline const uint8_t *tdb_example_merits(const tdb_predictor *predictor, uint32_t example) {
    return tdb_example_row(predictor, example) + TDB_EXAMPLE_HEADER_SIZE +
           4 * predictor->features.count;
}

typedef struct {
    uint32_t example;
    uint32_t problem; /* its number among the table's measured problems */
    float weight;     /* all of them add up to 1 */
} tdb_neighbour;

/* The heaviest first, and never `left_out` (an example, or UINT32_MAX). Returns their count. */
size_t tdb_find_neighbours(const tdb_predictor *predictor, const float *features, uint32_t left_out,
                           tdb_neighbour neighbours[TDB_MAX_NEIGHBOURS]);

typedef struct {
    tdb_neighbour neighbours[TDB_MAX_NEIGHBOURS];
    size_t neighbour_count;
    uint32_t configs[TDB_MAX_POOL];
    float expected[TDB_MAX_POOL]; /* each one's share of the best speed */
    size_t count;
} tdb_prediction;

#endif
