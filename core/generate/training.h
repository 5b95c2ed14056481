/* Fits the predictor of libraries/best/lookup/predictor.h. */
#ifndef TDB_GENERATE_TRAINING_H
#define TDB_GENERATE_TRAINING_H

#include "generate/dataset.h"

#define TDB_TREE_COUNT 48

/* The problems that the predictor learns from, and how the pool's configs did on them. */
typedef struct {
    const tdb_matrix *matrix;
    tdb_pool pool;
    uint32_t configs[TDB_MAX_POOL]; /* their numbers in the matrix */
    size_t count;
    uint32_t *problems; /* each example's number in the matrix */
    tdb_model model;
    float (*features)[TDB_MAX_FEATURES];
    float (*shares)[TDB_MAX_POOL]; /* of the best speed; 0 where a config did not run */
} tdb_examples;

/* Chooses the pool and the examples, which live in the arena. */
tdb_status tdb_examples_prepare(const tdb_matrix *matrix, tdb_arena *arena, tdb_examples *examples,
                                tdb_error *error);

/* Writes the predictor's part into the empty `part`. `indices` gives each of the pool's configs its
 * position in the table. */
tdb_status tdb_train(const tdb_examples *examples, const uint32_t *indices, tdb_buffer *part,
                     tdb_error *error);

tdb_status tdb_open_trained(const tdb_examples *examples, const tdb_buffer *part,
                            tdb_predictor *predictor, tdb_error *error);

/* Writes the roots and the nodes of the trees into the empty `forest`. */
tdb_status tdb_grow_forest(const tdb_examples *examples, tdb_buffer *forest, tdb_error *error);

/* Fits the weights of the effects to how the configs' speeds differ between neighbours. */
void tdb_fit_effects(const tdb_examples *examples, const tdb_predictor *predictor,
                     float weights[TDB_EFFECT_COUNT]);

#endif
