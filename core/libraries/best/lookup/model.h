/* Which method a predictor uses, and what its numbers stand for. A table names them, so that a file
 * stays readable when the method gains a feature, or when there is another method. */
#ifndef TDB_BEST_LOOKUP_MODEL_H
#define TDB_BEST_LOOKUP_MODEL_H

#include "libraries/best/lookup/columns.h"
#include "libraries/best/lookup/effects.h"
#include "libraries/best/lookup/features.h"

/* Three lines: the method's id, the names of the effects, and those of the features. */
#define TDB_PART_MODEL TDB_TAG('M', 'O', 'D', 'L')

#define TDB_FOREST_MODEL "forest-1"
#define TDB_NETWORKS_MODEL "networks-1"

typedef struct {
    uint8_t effects[TDB_EFFECT_COUNT]; /* of each stored weight. Any other effect weighs nothing */
    size_t effect_count;
    tdb_feature_set features;
    bool has_networks;
} tdb_model;

/* Fails with TDB_ERROR_UNSUPPORTED on a name that this version does not know. */
tdb_status tdb_model_open(const tdb_table *table, tdb_operation operation, tdb_model *model,
                          tdb_error *error);

#endif
