/* The gradient of a network's loss on one lesson. */
#ifndef TDB_GENERATE_NETWORKS_GRADIENT_H
#define TDB_GENERATE_NETWORKS_GRADIENT_H

#include "generate/networks/lessons.h"

/* In training, a network's weights are followed by biases that all configs share, and by a row for
 * each of the configs' inputs. */
#define TDB_MAX_WEIGHTS                                                                            \
    (TDB_FEATURE_WEIGHTS +                                                                         \
     (TDB_MAX_FEATURES + TDB_MAX_POOL + 1 + TDB_MAX_CONFIG_INPUTS) * TDB_FIRST_UNITS)

static inline size_t tdb_shared_biases_at(const tdb_lessons *lessons) {
    return tdb_config_biases_at(lessons->feature_count, lessons->pool_count);
}

static inline size_t tdb_config_weights_at(const tdb_lessons *lessons) {
    return tdb_shared_biases_at(lessons) + TDB_FIRST_UNITS;
}

static inline size_t tdb_weight_count(const tdb_lessons *lessons) {
    return tdb_config_weights_at(lessons) + lessons->config_input_count * TDB_FIRST_UNITS;
}

/* The arrays have a row for each of the lesson's configs. */
typedef struct {
    float gradient[TDB_MAX_WEIGHTS];
    float config_inputs[TDB_MAX_POOL][TDB_MAX_CONFIG_INPUTS];
    float first[TDB_MAX_POOL][TDB_FIRST_UNITS];
    float second[TDB_MAX_POOL][TDB_SECOND_UNITS];
    float scores[TDB_MAX_POOL];
    /* The loss's slopes at the sums of each layer. */
    float first_slopes[TDB_MAX_POOL][TDB_FIRST_UNITS];
    float second_slopes[TDB_MAX_POOL][TDB_SECOND_UNITS];
    float score_slopes[TDB_MAX_POOL];
} tdb_backward_pass;

/* Adds the shared biases, and the terms of these rows of TDB_MAX_CONFIG_INPUTS inputs. */
void tdb_add_config_terms(const tdb_lessons *lessons, const float *weights, const float *inputs,
                          size_t rows, float (*sums)[TDB_FIRST_UNITS]);

void tdb_find_gradient(const tdb_lessons *lessons, const tdb_lesson *lesson, const float *weights,
                       tdb_backward_pass *pass);

#endif
