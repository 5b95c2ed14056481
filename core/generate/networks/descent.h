/* Fits one network. */
#ifndef TDB_GENERATE_NETWORKS_DESCENT_H
#define TDB_GENERATE_NETWORKS_DESCENT_H

#include "generate/networks/gradient.h"

/* All that one network's training needs, so that several can go on at once. Starts as {0}. */
typedef struct {
    float weights[TDB_MAX_WEIGHTS];
    float means[TDB_MAX_WEIGHTS]; /* Adam's moving means of the gradients, and of their squares */
    float squares[TDB_MAX_WEIGHTS];
    tdb_backward_pass pass;
} tdb_descent;

/* Leaves a network at the start of the weights, as a table stores it. */
void tdb_descend(const tdb_lessons *lessons, uint64_t seed, tdb_descent *descent);

#endif
