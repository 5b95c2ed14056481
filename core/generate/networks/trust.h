/* Learns from the examples what it means that a neighbour has no timing of a config. */
#ifndef TDB_GENERATE_NETWORKS_TRUST_H
#define TDB_GENERATE_NETWORKS_TRUST_H

#include "generate/examples.h"

/* Trust is near 1 where timings are missing at random, and near 0 where the problem decides. */
void tdb_find_trust(const tdb_examples *examples, const tdb_predictor *forest,
                    float trust[TDB_TRUST_BINS]);

#endif
