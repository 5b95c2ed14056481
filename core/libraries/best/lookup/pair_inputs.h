/* What a network is told of a config on a problem. A changed formula takes a new method's name. */
#ifndef TDB_BEST_LOOKUP_PAIR_INPUTS_H
#define TDB_BEST_LOOKUP_PAIR_INPUTS_H

#include "libraries/best/lookup/effects.h"

#define TDB_PAIR_INPUTS 24

typedef struct {
    float values[TDB_PAIR_INPUTS][TDB_MAX_POOL];
} tdb_pair_inputs;

/* `effects` are those of the same problem and CU count. */
void tdb_find_pair_inputs(const tdb_pool *pool, const tdb_problem *problem, uint32_t cus,
                          const tdb_effects *effects, tdb_pair_inputs *inputs);

/* Brings an input to a mean of 0 and a deviation of 1. Its scale is 0 if it never varied. */
typedef struct {
    float mean, scale;
} tdb_scaling;

static inline float tdb_standardise(tdb_scaling scaling, float value) {
    return tdb_clamp((value - scaling.mean) * scaling.scale, -5, 5);
}

void tdb_standardise_pairs(const tdb_pool *pool, const tdb_scaling scalings[TDB_PAIR_INPUTS],
                           tdb_pair_inputs *inputs);

#endif
