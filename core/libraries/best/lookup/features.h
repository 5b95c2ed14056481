/* What the predictor knows of a problem. */
#ifndef TDB_BEST_LOOKUP_FEATURES_H
#define TDB_BEST_LOOKUP_FEATURES_H

#include "model/problem.h"

#define TDB_MAX_FEATURES 48

/* Those that every operation has, from its shape and its types. Files store these names, so a
 * changed formula takes a new one. */
#define TDB_COMMON_FEATURE_NAMES                                                                   \
    "aspect area short_side relative_depth volume shape_g shape_m shape_n shape_k outputs "        \
    "align_m align_n align_k type_a type_b type_out"
#define TDB_COMMON_FEATURES 16

/* The first few of them only restate later ones, and so are no part of a distance. */
#define TDB_DERIVED_FEATURES 5

/* The features that one predictor uses. Starts as {0}. */
typedef struct {
    /* A common feature's number, or TDB_COMMON_FEATURES plus the position of a field. */
    uint8_t sources[TDB_MAX_FEATURES];
    size_t count;
    size_t derived_count; /* at its start */
} tdb_feature_set;

static inline void tdb_feature_set_add(tdb_feature_set *set, size_t source) {
    set->derived_count += set->derived_count == set->count && source < TDB_DERIVED_FEATURES;
    set->sources[set->count++] = (uint8_t)source;
}

void tdb_problem_features(const tdb_feature_set *set, const tdb_problem *problem,
                          float features[TDB_MAX_FEATURES]);

#endif
