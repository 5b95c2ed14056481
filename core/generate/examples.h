/* The problems that a predictor learns from, and how the pool's configs did on them. */
#ifndef TDB_GENERATE_EXAMPLES_H
#define TDB_GENERATE_EXAMPLES_H

#include "generate/dataset.h"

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

static inline const tdb_sample *tdb_example_sample(const tdb_examples *examples, size_t example) {
    return &examples->matrix->samples[examples->problems[example]];
}

static inline void tdb_example_effects(const tdb_examples *examples, size_t example,
                                       tdb_effects *effects) {
    tdb_find_effects(&examples->pool, &tdb_example_sample(examples, example)->problem,
                     examples->matrix->cus, effects);
}

#endif
