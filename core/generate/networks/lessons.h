/* The examples as the networks take them: standardised, and with only the configs that were timed.
 */
#ifndef TDB_GENERATE_NETWORKS_LESSONS_H
#define TDB_GENERATE_NETWORKS_LESSONS_H

#include "generate/examples.h"

/* Of those that vary in the pool. Any more are left to each config's own biases. */
#define TDB_MAX_CONFIG_INPUTS 64

typedef struct {
    tdb_network_inputs inputs;
    const float *targets; /* the log2 of each config's share of the best speed */
} tdb_lesson;

typedef struct {
    tdb_lesson *lessons; /* one for each example; it may have no config */
    size_t count;
    size_t pool_count;
    size_t feature_count;
    tdb_scaling scalings[TDB_PAIR_INPUTS + TDB_MAX_FEATURES];
    /* What is known of each config whatever the problem, in whole blocks of inputs. */
    float config_inputs[TDB_MAX_POOL][TDB_MAX_CONFIG_INPUTS];
    size_t config_input_count;
} tdb_lessons;

/* `weights` are those of the effects. The lessons live in the arena. False when memory runs out. */
bool tdb_lessons_prepare(const tdb_examples *examples, const float *weights, tdb_arena *arena,
                         tdb_lessons *lessons);

#endif
