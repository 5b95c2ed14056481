/* The stored networks of a predictor; docs/file-format.md has the layout. */
#ifndef TDB_BEST_LOOKUP_ENSEMBLE_H
#define TDB_BEST_LOOKUP_ENSEMBLE_H

#include "libraries/best/lookup/network.h"
#include "store/table.h"
#include "support/order.h"

#define TDB_PART_NETWORKS TDB_TAG('N', 'E', 'T', 'S')

#define TDB_NETWORK_COUNT 4
#define TDB_TRUST_BINS 9

/* The lowest bit of a merit marks a hole: a config that was not timed on the example. */
#define TDB_HOLE 1U

typedef struct {
    /* What a hole's merit is multiplied by, from how many of the neighbours timed its config. */
    float trust[TDB_TRUST_BINS];
    const uint8_t *scalings; /* of the pair inputs, and then of the features */
    const uint8_t *networks;
    size_t network_size;
    const uint8_t *merits; /* NULL for a predictor without networks */
} tdb_ensemble;

/* `timed` is the weight of the neighbours that timed a config. */
static inline size_t tdb_trust_bin(float timed) {
    const size_t eighths = (size_t)(timed * (TDB_TRUST_BINS - 1));
    return timed > 0 ? 1 + tdb_smaller(eighths, TDB_TRUST_BINS - 2) : 0;
}

/* Validates the part. */
bool tdb_ensemble_open(tdb_bytes part, size_t feature_count, size_t pool_count,
                       size_t example_count, tdb_ensemble *ensemble);

#endif
