/* Ridge regression of the log2 of speed on the effects. It works on differences between two
 * neighbouring problems, centred over the configs, so that neither a config's own quality nor a
 * problem's needs a term. */
#include "generate/training.h"

#include "libraries/best/lookup/arithmetic.h"

#define RIDGE 0.5
#define LARGEST_WEIGHT 8.0F
#define SMALLEST_SHARE 0.001F

enum {
    MOST_EXAMPLES = 400,
    NEIGHBOURS_EACH = 4,
    SPEED = TDB_EFFECT_COUNT, /* the last column of the equations */
    COLUMNS,
};

typedef struct {
    double rows[TDB_EFFECT_COUNT][COLUMNS];
} equations;

typedef struct {
    const float *shares;
    tdb_effects effects;
} observation;

static void observe(const tdb_examples *examples, size_t example, observation *result) {
    result->shares = examples->shares[example];
    tdb_example_effects(examples, example, &result->effects);
}

/* Only configs that ran on both count, and the faster the more. Returns the weights' sum. */
static double find_differences(const observation *first, const observation *second, size_t count,
                               double (*differences)[COLUMNS], double *weights) {
    double total = 0;
    for (size_t config = 0; config < count; config++) {
        const float higher = tdb_max(first->shares[config], second->shares[config]);
        const bool ran_on_both =
            tdb_min(first->shares[config], second->shares[config]) >= SMALLEST_SHARE;
        weights[config] = ran_on_both ? higher * higher * higher : 0;
        total += weights[config];
        for (size_t effect = 0; effect < TDB_EFFECT_COUNT; effect++) {
            differences[config][effect] =
                first->effects.values[effect][config] - second->effects.values[effect][config];
        }
        differences[config][SPEED] =
            ran_on_both ? tdb_log2(first->shares[config] / second->shares[config]) : 0;
    }
    return total;
}

static void add_pair(const observation *first, const observation *second, size_t count,
                     equations *sums) {
    double differences[TDB_MAX_POOL][COLUMNS];
    double weights[TDB_MAX_POOL];
    double means[COLUMNS] = {0};
    const double total = find_differences(first, second, count, differences, weights);
    for (size_t config = 0; total > 0 && config < count; config++) {
        weights[config] /= total;
        for (size_t column = 0; column < COLUMNS; column++) {
            means[column] += weights[config] * differences[config][column];
        }
    }
    for (size_t config = 0; config < count; config++) {
        double centred[COLUMNS];
        for (size_t column = 0; column < COLUMNS; column++) {
            centred[column] = differences[config][column] - means[column];
        }
        for (size_t row = 0; weights[config] > 0 && row < TDB_EFFECT_COUNT; row++) {
            for (size_t column = 0; column < COLUMNS; column++) {
                sums->rows[row][column] += weights[config] * centred[row] * centred[column];
            }
        }
    }
}

/* Gauss-Jordan. The ridge makes the matrix positive definite, so it needs no pivoting. */
static void solve(equations *sums, float weights[TDB_EFFECT_COUNT]) {
    for (size_t pivot = 0; pivot < TDB_EFFECT_COUNT; pivot++) {
        for (size_t row = 0; row < TDB_EFFECT_COUNT; row++) {
            const double factor = sums->rows[row][pivot] / sums->rows[pivot][pivot];
            for (size_t column = 0; row != pivot && column < COLUMNS; column++) {
                sums->rows[row][column] -= factor * sums->rows[pivot][column];
            }
        }
    }
    for (size_t effect = 0; effect < TDB_EFFECT_COUNT; effect++) {
        weights[effect] = tdb_clamp((float)(sums->rows[effect][SPEED] / sums->rows[effect][effect]),
                                    -LARGEST_WEIGHT, LARGEST_WEIGHT);
    }
}

void tdb_fit_effects(const tdb_examples *examples, const tdb_predictor *predictor,
                     float weights[TDB_EFFECT_COUNT]) {
    /* Without data, speed follows the filled share of the tiles and nothing else. */
    equations sums = {.rows[TDB_EFFECT_FILLED_TILES][SPEED] = RIDGE};
    for (size_t effect = 0; effect < TDB_EFFECT_COUNT; effect++) {
        sums.rows[effect][effect] = RIDGE;
    }
    for (size_t example = 0; example < examples->count;
         example += 1 + examples->count / MOST_EXAMPLES) {
        tdb_neighbour neighbours[TDB_MAX_NEIGHBOURS];
        const size_t count = tdb_find_neighbours(predictor, examples->features[example],
                                                 (uint32_t)example, neighbours);
        observation own;
        observe(examples, example, &own);
        for (size_t rank = 0; rank < count && rank < NEIGHBOURS_EACH; rank++) {
            observation other;
            observe(examples, neighbours[rank].example, &other);
            add_pair(&own, &other, examples->pool.count, &sums);
        }
    }
    solve(&sums, weights);
}
