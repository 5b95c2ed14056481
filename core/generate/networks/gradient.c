/* Runs a network backwards. */
#include "generate/networks/gradient.h"

/* A config counts by its share of the best speed to this power, as measured or as predicted. */
#define FOCUS 6.0F

/* Past this error in the log2 of a speed, the loss grows only linearly. */
#define LARGEST_SLOPE 0.1F

static inline void add_units(const float *restrict units, float *restrict sums) {
#pragma GCC unroll 8
    for (size_t unit = 0; unit < TDB_FIRST_UNITS; unit++) {
        sums[unit] += units[unit];
    }
}

void tdb_add_config_terms(const tdb_lessons *lessons, const float *weights, const float *inputs,
                          size_t rows, float (*sums)[TDB_FIRST_UNITS]) {
    for (size_t row = 0; row < rows; row++) {
        add_units(weights + tdb_shared_biases_at(lessons), sums[row]);
    }
    tdb_multiply(&(tdb_factors){rows, lessons->config_input_count, TDB_FIRST_UNITS, inputs,
                                TDB_MAX_CONFIG_INPUTS, 1, weights + tdb_config_weights_at(lessons)},
                 (float *)sums);
}

static void run_forwards(const tdb_lessons *lessons, const tdb_network_inputs *inputs,
                         const float *weights, tdb_backward_pass *pass) {
    const size_t rows = tdb_whole_blocks(inputs->count);
    const tdb_activations activations = {pass->first, pass->second, pass->scores};
    for (size_t place = 0; place < rows; place++) {
        memcpy(pass->config_inputs[place], lessons->config_inputs[inputs->configs[place]],
               lessons->config_input_count * sizeof(float));
    }
    tdb_network_begin(weights, inputs, &activations);
    tdb_add_config_terms(lessons, weights, (const float *)pass->config_inputs, rows, pass->first);
    tdb_network_finish(weights, inputs, &activations);
}

static float highest_of(const float *values, size_t count) {
    float highest = values[0];
    for (size_t place = 1; place < count; place++) {
        highest = tdb_max(highest, values[place]);
    }
    return highest;
}

/* The loss is on the errors less their weighted mean, since only the order of the speeds matters.
 */
static void find_score_slopes(const tdb_lesson *lesson, tdb_backward_pass *pass) {
    const size_t count = lesson->inputs.count;
    const float best_target = highest_of(lesson->targets, count);
    const float best_score = highest_of(pass->scores, count);
    float weights[TDB_MAX_POOL];
    float total = 0;
    float offset = 0;
    for (size_t place = 0; place < count; place++) {
        const float lead =
            tdb_max(lesson->targets[place] - best_target, pass->scores[place] - best_score);
        weights[place] = tdb_exp2(tdb_max(FOCUS * lead, -24));
        total += weights[place];
        offset += weights[place] * (pass->scores[place] - lesson->targets[place]);
    }
    offset /= total;
    float pull = 0;
    for (size_t place = 0; place < count; place++) {
        const float miss = pass->scores[place] - lesson->targets[place] - offset;
        weights[place] /= total;
        pass->score_slopes[place] = weights[place] * tdb_clamp(miss, -LARGEST_SLOPE, LARGEST_SLOPE);
        pull += pass->score_slopes[place];
    }
    for (size_t place = 0; place < tdb_whole_blocks(count); place++) {
        pass->score_slopes[place] =
            place < count ? pass->score_slopes[place] - weights[place] * pull : 0;
    }
}

static void pass_last_layer(size_t rows, const float *restrict weights,
                            tdb_backward_pass *restrict pass) {
    float last[TDB_SECOND_UNITS] = {0};
    float biases[TDB_SECOND_UNITS] = {0};
    for (size_t place = 0; place < rows; place++) {
        const float slope = pass->score_slopes[place];
#pragma GCC unroll 4
        for (size_t unit = 0; unit < TDB_SECOND_UNITS; unit++) {
            const float value = pass->second[place][unit];
            const float passed = slope * weights[TDB_LAST_WEIGHTS + unit];
            pass->second_slopes[place][unit] = value > 0 ? passed : 0;
            last[unit] += slope * value;
            biases[unit] += pass->second_slopes[place][unit];
        }
    }
    memcpy(pass->gradient + TDB_LAST_WEIGHTS, last, sizeof last);
    memcpy(pass->gradient + TDB_SECOND_BIASES, biases, sizeof biases);
}

static void pass_second_layer(size_t rows, const float *weights, tdb_backward_pass *pass) {
    float transposed[TDB_SECOND_UNITS][TDB_FIRST_UNITS];
    for (size_t from = 0; from < TDB_FIRST_UNITS; from++) {
        for (size_t to = 0; to < TDB_SECOND_UNITS; to++) {
            transposed[to][from] = weights[TDB_SECOND_WEIGHTS + from * TDB_SECOND_UNITS + to];
        }
    }
    tdb_multiply(&(tdb_factors){TDB_FIRST_UNITS, rows, TDB_SECOND_UNITS, (const float *)pass->first,
                                1, TDB_FIRST_UNITS, pass->second_slopes},
                 pass->gradient + TDB_SECOND_WEIGHTS);
    memset(pass->first_slopes, 0, rows * sizeof pass->first_slopes[0]);
    tdb_multiply(&(tdb_factors){rows, TDB_SECOND_UNITS, TDB_FIRST_UNITS,
                                (const float *)pass->second_slopes, TDB_SECOND_UNITS, 1,
                                transposed},
                 (float *)pass->first_slopes);
    for (size_t place = 0; place < rows; place++) {
#pragma GCC unroll 8
        for (size_t unit = 0; unit < TDB_FIRST_UNITS; unit++) {
            const float slope = pass->first_slopes[place][unit];
            pass->first_slopes[place][unit] = pass->first[place][unit] > 0 ? slope : 0;
        }
    }
}

static void pass_first_layer(const tdb_lessons *lessons, const tdb_network_inputs *inputs,
                             tdb_backward_pass *pass) {
    const size_t rows = tdb_whole_blocks(inputs->count);
    float shared[TDB_FIRST_UNITS] = {0};
    tdb_multiply(&(tdb_factors){TDB_PAIR_INPUTS, rows, TDB_FIRST_UNITS, inputs->pairs,
                                inputs->pair_step, 1, pass->first_slopes},
                 pass->gradient + TDB_PAIR_WEIGHTS);
    tdb_multiply(&(tdb_factors){lessons->config_input_count, rows, TDB_FIRST_UNITS,
                                (const float *)pass->config_inputs, 1, TDB_MAX_CONFIG_INPUTS,
                                pass->first_slopes},
                 pass->gradient + tdb_config_weights_at(lessons));
    for (size_t place = 0; place < inputs->count; place++) {
        memcpy(pass->gradient +
                   tdb_config_biases_at(lessons->feature_count, inputs->configs[place]),
               pass->first_slopes[place], sizeof shared);
        add_units(pass->first_slopes[place], shared);
    }
    memcpy(pass->gradient + tdb_shared_biases_at(lessons), shared, sizeof shared);
    for (size_t feature = 0; feature < lessons->feature_count; feature++) {
        float *row = pass->gradient + TDB_FEATURE_WEIGHTS + feature * TDB_FIRST_UNITS;
        const float value = inputs->features[feature];
        for (size_t unit = 0; unit < TDB_FIRST_UNITS; unit++) {
            row[unit] = value * shared[unit];
        }
    }
}

void tdb_find_gradient(const tdb_lessons *lessons, const tdb_lesson *lesson, const float *weights,
                       tdb_backward_pass *pass) {
    const size_t rows = tdb_whole_blocks(lesson->inputs.count);
    memset(pass->gradient, 0, tdb_weight_count(lessons) * sizeof *pass->gradient);
    run_forwards(lessons, &lesson->inputs, weights, pass);
    find_score_slopes(lesson, pass);
    pass_last_layer(rows, weights, pass);
    pass_second_layer(rows, weights, pass);
    pass_first_layer(lessons, &lesson->inputs, pass);
}
