/* One small network, which gives the log2 of each config's speed on a problem, up to a constant. */
#ifndef TDB_BEST_LOOKUP_NETWORK_H
#define TDB_BEST_LOOKUP_NETWORK_H

#include "libraries/best/lookup/features.h"
#include "libraries/best/lookup/multiply.h"
#include "libraries/best/lookup/pair_inputs.h"

#define TDB_FIRST_UNITS 32
#define TDB_SECOND_UNITS 16

/* How much of the effects' weighted sum a score starts from. */
#define TDB_LINEAR_SHARE 0.5F

/* Where each array of weights starts, in floats. The last two have a row for each feature, and for
 * each config of the pool. */
enum {
    TDB_PAIR_WEIGHTS = 0,
    TDB_SECOND_WEIGHTS = TDB_PAIR_WEIGHTS + TDB_PAIR_INPUTS * TDB_FIRST_UNITS,
    TDB_SECOND_BIASES = TDB_SECOND_WEIGHTS + TDB_FIRST_UNITS * TDB_SECOND_UNITS,
    TDB_LAST_WEIGHTS = TDB_SECOND_BIASES + TDB_SECOND_UNITS,
    TDB_FEATURE_WEIGHTS = TDB_LAST_WEIGHTS + TDB_SECOND_UNITS,
};

/* With the pool's count as `config`, the size of a whole network. */
static inline size_t tdb_config_biases_at(size_t feature_count, size_t config) {
    return TDB_FEATURE_WEIGHTS + (feature_count + config) * TDB_FIRST_UNITS;
}

/* Some configs on one problem, standardised. The arrays have room for whole blocks of rows, and
 * what lies past the count is ignored. */
typedef struct {
    size_t count;
    const uint8_t *configs; /* positions in the pool */
    const float *pairs;     /* a row for each pair input */
    size_t pair_step;       /* from one row to the next */
    const float *linear;    /* the effects' weighted sum */
    const float *features;
    size_t feature_count;
} tdb_network_inputs;

typedef struct {
    float (*first)[TDB_FIRST_UNITS];
    float (*second)[TDB_SECOND_UNITS];
    float *scores;
} tdb_activations;

static inline size_t tdb_whole_blocks(size_t rows) {
    return (rows + TDB_BLOCK_ROWS - 1) / TDB_BLOCK_ROWS * TDB_BLOCK_ROWS;
}

/* Starts the first layer from the biases of the configs and from the problem's features. `weights`
 * are floats that need not be aligned. */
void tdb_network_begin(const void *weights, const tdb_network_inputs *inputs,
                       const tdb_activations *activations);

void tdb_network_finish(const void *weights, const tdb_network_inputs *inputs,
                        const tdb_activations *activations);

#endif
