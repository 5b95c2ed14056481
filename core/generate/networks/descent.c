/* Stochastic descent with Adam, one example a step. */
#include "generate/networks/descent.h"

#include "support/random.h"

#define FIRST_RATE 0.005F
#define DECAY 0.3F
#define MEAN_MEMORY 0.9F
#define SQUARE_MEMORY 0.999F
#define EPSILON 1e-6F

/* Of each standardised feature, so that a network cannot tell examples apart too finely. */
#define JITTER 0.3F

enum {
    MOST_STEPS = 6000,
    STEPS_AN_EXAMPLE = 200,
};

static float random_within(uint64_t *random, float bound) {
    return bound * ((float)(tdb_random_bits(random) >> 8) / 8388608 - 1);
}

static void fill_randomly(float *weights, size_t count, float bound, uint64_t *random) {
    for (size_t position = 0; position < count; position++) {
        weights[position] = random_within(random, bound);
    }
}

static void initialise(const tdb_lessons *lessons, uint64_t *random, float *weights) {
    const size_t inputs = TDB_PAIR_INPUTS + lessons->feature_count + lessons->config_input_count;
    const float bound = __builtin_sqrtf(1 / (float)inputs);
    fill_randomly(weights + TDB_PAIR_WEIGHTS, TDB_SECOND_WEIGHTS - TDB_PAIR_WEIGHTS, bound, random);
    fill_randomly(weights + TDB_FEATURE_WEIGHTS, lessons->feature_count * TDB_FIRST_UNITS, bound,
                  random);
    fill_randomly(weights + tdb_config_weights_at(lessons),
                  lessons->config_input_count * TDB_FIRST_UNITS, bound, random);
    fill_randomly(weights + TDB_SECOND_WEIGHTS, TDB_SECOND_BIASES - TDB_SECOND_WEIGHTS,
                  __builtin_sqrtf(3.0F / TDB_FIRST_UNITS), random);
    fill_randomly(weights + TDB_LAST_WEIGHTS, TDB_SECOND_UNITS, 0.05F, random);
}

/* What is left of a moving mean's start at 0, which it is corrected for. */
typedef struct {
    float mean, square;
} start_shares;

/* Values this small become 0, since subnormal numbers are a hundred times as slow. */
static inline float flush(float value) {
    return (value + 1e-18F) - 1e-18F;
}

static void update(size_t count, float rate, start_shares left, tdb_descent *restrict descent) {
    const float root = __builtin_sqrtf(1 - left.square);
    const float stride = rate * root / (1 - left.mean);
    const float epsilon = EPSILON * root;
    const float kept = 1 - DECAY * rate;
    const size_t span = tdb_whole_vectors(count);
    for (size_t position = 0; position < span; position++) {
        const float gradient = flush(descent->pass.gradient[position]);
        const float mean =
            flush(MEAN_MEMORY * descent->means[position] + (1 - MEAN_MEMORY) * gradient);
        const float square = tdb_max(SQUARE_MEMORY * descent->squares[position] +
                                         (1 - SQUARE_MEMORY) * gradient * gradient,
                                     1e-30F);
        descent->means[position] = mean;
        descent->squares[position] = square;
        descent->weights[position] =
            kept * descent->weights[position] - stride * mean / (__builtin_sqrtf(square) + epsilon);
    }
}

static void jitter(const tdb_lessons *lessons, const tdb_lesson *lesson, uint64_t *random,
                   float *features) {
    for (size_t feature = 0; feature < lessons->feature_count; feature++) {
        const bool varies = lessons->scalings[TDB_PAIR_INPUTS + feature].scale != 0;
        features[feature] =
            varies ? lesson->inputs.features[feature] + random_within(random, JITTER) : 0;
    }
}

/* What a config's own inputs and the common biases add is the same on every problem. */
static void fold_into_config_biases(const tdb_lessons *lessons, tdb_descent *descent) {
    float(*sums)[TDB_FIRST_UNITS] = descent->pass.first;
    float *biases = descent->weights + tdb_config_biases_at(lessons->feature_count, 0);
    memset(descent->pass.first, 0, sizeof descent->pass.first);
    memcpy(sums, biases, lessons->pool_count * sizeof *sums);
    tdb_add_config_terms(lessons, descent->weights, lessons->config_inputs[0],
                         tdb_whole_blocks(lessons->pool_count), sums);
    memcpy(biases, sums, lessons->pool_count * sizeof *sums);
}

void tdb_descend(const tdb_lessons *lessons, uint64_t seed, tdb_descent *descent) {
    const size_t steps = tdb_smaller(MOST_STEPS, STEPS_AN_EXAMPLE * lessons->count);
    uint64_t random = seed;
    start_shares left = {1, 1};
    initialise(lessons, &random, descent->weights);
    for (size_t step = 0; step < steps; step++) {
        tdb_lesson lesson = lessons->lessons[tdb_random_below(&random, (uint32_t)lessons->count)];
        if (lesson.inputs.count < 2) {
            continue;
        }
        float features[TDB_MAX_FEATURES];
        jitter(lessons, &lesson, &random, features);
        lesson.inputs.features = features;
        tdb_find_gradient(lessons, &lesson, descent->weights, &descent->pass);
        left = (start_shares){flush(left.mean * MEAN_MEMORY), left.square * SQUARE_MEMORY};
        update(tdb_weight_count(lessons), FIRST_RATE * (1 - (float)step / (float)steps), left,
               descent);
    }
    fold_into_config_biases(lessons, descent);
}
