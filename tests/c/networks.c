/* The networks' arithmetic, and what a stored ensemble may hold. */
#include <math.h>
#include <stdlib.h>

#include "generate/networks/gradient.h"
#include "libraries/best/lookup/ensemble.h"
#include "support/check.h"

static void fill(uint64_t *random, float *values, size_t count, float bound) {
    for (size_t position = 0; position < count; position++) {
        values[position] = bound * ((float)random_below(random, 2001) / 1000 - 1);
    }
}

static void test_product_keeps_the_order_of_its_terms(void) {
    enum {
        MOST = 48
    };
    static float left[MOST * MOST], right[MOST * MOST], sums[MOST * MOST], plain[MOST * MOST];
    static char unaligned[sizeof right + 1];
    uint64_t random = 1;
    for (int round = 0; round < 50; round++) {
        const bool is_transposed = round % 2 == 1;
        const tdb_factors product = {TDB_BLOCK_ROWS * (1 + random_below(&random, 12)),
                                     random_below(&random, MOST),
                                     TDB_BLOCK_COLUMNS * (1 + random_below(&random, 3)),
                                     left,
                                     is_transposed ? 1 : MOST,
                                     is_transposed ? MOST : 1,
                                     unaligned + 1};
        fill(&random, left, TDB_COUNT(left), 3);
        fill(&random, right, TDB_COUNT(right), 3);
        fill(&random, sums, TDB_COUNT(sums), 3);
        memcpy(unaligned + 1, right, sizeof right);
        memcpy(plain, sums, sizeof sums);
        tdb_multiply(&product, sums);
        size_t differences = 0;
        for (size_t cell = 0; cell < product.rows * product.columns; cell++) {
            for (size_t term = 0; term < product.depth; term++) {
                plain[cell] +=
                    left[cell / product.columns * product.row_step + term * product.term_step] *
                    right[term * product.columns + cell % product.columns];
            }
            differences += plain[cell] != sums[cell];
        }
        CHECK_NUMBER(differences, 0);
    }
}

enum {
    CONFIGS = 7,
    ROWS = 8,
    FEATURES = 5,
};

static double weigh_scores(const float *slopes, const tdb_backward_pass *pass) {
    double sum = 0;
    for (size_t place = 0; place < CONFIGS; place++) {
        sum += (double)slopes[place] * pass->scores[place];
    }
    return sum;
}

/* A difference is wrong where its step crosses a unit's kink, which a few do. */
static void test_gradient_agrees_with_differences(void) {
    static tdb_lessons lessons = {
        .pool_count = 9, .feature_count = FEATURES, .config_input_count = 4};
    static float weights[TDB_MAX_WEIGHTS];
    static tdb_backward_pass pass, moved;
    static const uint8_t configs[ROWS] = {0, 1, 3, 4, 5, 7, 8};
    float pairs[TDB_PAIR_INPUTS * ROWS], linear[ROWS], targets[ROWS], features[FEATURES];
    uint64_t random = 2;
    fill(&random, weights, TDB_MAX_WEIGHTS, 0.25F);
    fill(&random, (float *)lessons.config_inputs, sizeof lessons.config_inputs / sizeof(float), 1);
    fill(&random, pairs, TDB_COUNT(pairs), 1);
    fill(&random, linear, ROWS, 0.2F);
    fill(&random, targets, ROWS, 0.2F);
    fill(&random, features, FEATURES, 1);
    const tdb_lesson lesson = {{CONFIGS, configs, pairs, ROWS, linear, features, FEATURES},
                               targets};
    tdb_find_gradient(&lessons, &lesson, weights, &pass);
    size_t wrong = 0;
    size_t sizeable = 0;
    for (size_t weight = 0; weight < tdb_weight_count(&lessons); weight++) {
        const float kept = weights[weight];
        weights[weight] = kept + 0.001F;
        tdb_find_gradient(&lessons, &lesson, weights, &moved);
        weights[weight] = kept;
        const double slope =
            (weigh_scores(pass.score_slopes, &moved) - weigh_scores(pass.score_slopes, &pass)) /
            0.001;
        wrong += fabs(slope - pass.gradient[weight]) > 3e-5;
        sizeable += fabs(slope) > 3e-4;
    }
    CHECK_THAT(wrong < 12 && sizeable > 800, "%zu wrong, %zu sizeable", wrong, sizeable);
}

static void test_stored_numbers_are_checked(void) {
    const size_t floats = TDB_TRUST_BINS + 2 * (TDB_PAIR_INPUTS + FEATURES) +
                          TDB_NETWORK_COUNT * tdb_config_biases_at(FEATURES, CONFIGS);
    const size_t size = floats * sizeof(float) + (size_t)3 * CONFIGS * sizeof(uint16_t);
    float *part = calloc(size + 1, 1);
    tdb_ensemble ensemble;
    for (size_t length = size - 1; length <= size + 1; length++) {
        const tdb_bytes bytes = {(const uint8_t *)part, length};
        CHECK(tdb_ensemble_open(bytes, FEATURES, CONFIGS, 3, &ensemble) == (length == size));
    }
    const size_t places[] = {0, TDB_TRUST_BINS - 1, TDB_TRUST_BINS, floats / 2, floats - 1};
    const float values[] = {NAN, INFINITY, -2e6F};
    for (size_t trial = 0; trial < TDB_COUNT(places) * TDB_COUNT(values); trial++) {
        part[places[trial / TDB_COUNT(values)]] = values[trial % TDB_COUNT(values)];
        CHECK(!tdb_ensemble_open((tdb_bytes){(const uint8_t *)part, size}, FEATURES, CONFIGS, 3,
                                 &ensemble));
        part[places[trial / TDB_COUNT(values)]] = 0;
    }
    free(part);
}

int main(void) {
    test_product_keeps_the_order_of_its_terms();
    test_gradient_agrees_with_differences();
    test_stored_numbers_are_checked();
    return check_finish();
}
