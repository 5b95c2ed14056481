/* Bounds on the size of an instance's smallest cover. */
#ifndef TDB_GENERATE_COVER_BOUNDS_H
#define TDB_GENERATE_COVER_BOUNDS_H

#include "generate/cover_instance.h"

/* Room for the largest instance of a search. */
typedef struct {
    double *row_values[2];
    double *column_values;
    uint32_t *row_counts;
    uint32_t *column_counts;
} tdb_bound_scratch;

/* Improves the instance's prices by subgradient steps, and sets its costs from them. Returns a
 * lower bound, and stops early once that rules out any cover smaller than `target`. */
double tdb_lower_bound(tdb_instance *instance, uint32_t target, int steps,
                       const tdb_bound_scratch *scratch);

/* Builds a cover greedily, guided by the prices. Returns how many columns it put in `chosen`. */
uint32_t tdb_greedy_cover(const tdb_instance *instance, uint32_t *chosen,
                          const tdb_bound_scratch *scratch);

/* The least size that a bound allows, with a margin for rounding. */
static inline uint32_t tdb_whole_bound(double bound) {
    return bound > 0 ? (uint32_t)(bound + 1 - 1e-6) : 0;
}

#endif
