/* Runs a network forwards. */
#include "libraries/best/lookup/network.h"

typedef float stored_float __attribute__((aligned(1)));

static const stored_float *weights_at(const void *weights, size_t position) {
    return (const stored_float *)weights + position;
}

static inline void add_to_common(const stored_float *restrict biases, const float *restrict common,
                                 float *restrict sums) {
#pragma GCC unroll 8
    for (size_t unit = 0; unit < TDB_FIRST_UNITS; unit++) {
        sums[unit] = biases[unit] + common[unit];
    }
}

TDB_ALSO_WIDE static void begin_pass(const void *weights, const tdb_network_inputs *inputs,
                                     const tdb_activations *activations) {
    float common[TDB_FIRST_UNITS] = {0};
    for (size_t feature = 0; feature < inputs->feature_count; feature++) {
        const stored_float *row =
            weights_at(weights, TDB_FEATURE_WEIGHTS + feature * TDB_FIRST_UNITS);
        const float value = inputs->features[feature];
#pragma GCC unroll 8
        for (size_t unit = 0; unit < TDB_FIRST_UNITS; unit++) {
            common[unit] += value * row[unit];
        }
    }
    for (size_t place = 0; place < tdb_whole_blocks(inputs->count); place++) {
        const size_t biases = tdb_config_biases_at(inputs->feature_count, inputs->configs[place]);
        add_to_common(weights_at(weights, biases), common, activations->first[place]);
    }
}

void tdb_network_begin(const void *weights, const tdb_network_inputs *inputs,
                       const tdb_activations *activations) {
    begin_pass(weights, inputs, activations);
}

static void rectify(float *values, size_t count) {
    for (float *part = values; part < values + count; part += TDB_BLOCK_COLUMNS) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < TDB_BLOCK_COLUMNS; lane++) {
            part[lane] = tdb_max(part[lane], 0);
        }
    }
}

/* Sums in quarters, which a vector does side by side. */
static float weigh_last_layer(const float *restrict units, const float *restrict weights) {
    float sums[4] = {0};
#pragma GCC unroll 4
    for (size_t start = 0; start < TDB_SECOND_UNITS; start += 4) {
        for (size_t lane = 0; lane < 4; lane++) {
            sums[lane] += units[start + lane] * weights[start + lane];
        }
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

TDB_ALSO_WIDE static void finish_pass(const void *weights, const tdb_network_inputs *inputs,
                                      const tdb_activations *activations) {
    const size_t rows = tdb_whole_blocks(inputs->count);
    float *first = (float *)activations->first;
    float *second = (float *)activations->second;
    tdb_multiply(&(tdb_factors){rows, TDB_PAIR_INPUTS, TDB_FIRST_UNITS, inputs->pairs, 1,
                                inputs->pair_step, weights_at(weights, TDB_PAIR_WEIGHTS)},
                 first);
    rectify(first, rows * TDB_FIRST_UNITS);
    for (size_t place = 0; place < rows; place++) {
        memcpy(activations->second[place], weights_at(weights, TDB_SECOND_BIASES),
               sizeof activations->second[place]);
    }
    tdb_multiply(&(tdb_factors){rows, TDB_FIRST_UNITS, TDB_SECOND_UNITS, first, TDB_FIRST_UNITS, 1,
                                weights_at(weights, TDB_SECOND_WEIGHTS)},
                 second);
    rectify(second, rows * TDB_SECOND_UNITS);
    float last[TDB_SECOND_UNITS];
    memcpy(last, weights_at(weights, TDB_LAST_WEIGHTS), sizeof last);
    for (size_t place = 0; place < inputs->count; place++) {
        activations->scores[place] = TDB_LINEAR_SHARE * inputs->linear[place] +
                                     weigh_last_layer(activations->second[place], last);
    }
}

void tdb_network_finish(const void *weights, const tdb_network_inputs *inputs,
                        const tdb_activations *activations) {
    finish_pass(weights, inputs, activations);
}
