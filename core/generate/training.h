/* Fits the predictor of libraries/best/lookup/predictor.h. */
#ifndef TDB_GENERATE_TRAINING_H
#define TDB_GENERATE_TRAINING_H

#include "generate/examples.h"

#define TDB_TREE_COUNT 48

typedef struct {
    const tdb_host *host;
    bool wants_forest_alone;
    const char *subject; /* that progress is told of; NULL for silence */
} tdb_trainer;

/* Starts as {0}. */
typedef struct {
    tdb_model model;
    tdb_buffer forest;       /* the predictor's part */
    tdb_buffer networks;     /* theirs, or empty */
    tdb_predictor predictor; /* open on both */
} tdb_trained;

/* `indices` gives each of the pool's configs its position in the table. Free the result whether or
 * not this succeeds. */
tdb_status tdb_train(const tdb_trainer *trainer, const tdb_examples *examples,
                     const uint32_t *indices, tdb_trained *trained, tdb_error *error);

void tdb_trained_free(tdb_trained *trained);

/* Writes the roots and the nodes of the trees into the empty `forest`. */
tdb_status tdb_grow_forest(const tdb_examples *examples, tdb_buffer *forest, tdb_error *error);

/* Fits the weights of the effects to how the configs' speeds differ between neighbours. */
void tdb_fit_effects(const tdb_examples *examples, const tdb_predictor *predictor,
                     float weights[TDB_EFFECT_COUNT]);

#endif
