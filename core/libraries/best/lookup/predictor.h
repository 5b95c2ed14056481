/* Ranks configs for a problem that was never measured; docs/tuning.md gives the method.
 * A forest finds the measured problems that behave like it. Their results are carried over through
 * each config's modelled efficiency, and the ranking is the portfolio that serves them best. */
#ifndef TDB_BEST_PREDICTOR_H
#define TDB_BEST_PREDICTOR_H

#include "libraries/best/lookup/model.h"
#include "store/table.h"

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
} tdb_predictor;

/* Validates the part. Its examples and configs must be below these counts. */
bool tdb_predictor_open(tdb_bytes part, const tdb_model *model, size_t problem_count,
                        size_t config_count, tdb_predictor *predictor);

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

/* Ranks up to `wanted` configs. `usable` has a flag for each of the pool, or is NULL for all. */
void tdb_predict(const tdb_predictor *predictor, const tdb_problem *problem, uint32_t cus,
                 const bool *usable, size_t wanted, tdb_prediction *prediction);

#endif
