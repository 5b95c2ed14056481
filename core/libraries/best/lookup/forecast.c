/* Builds scenarios and ranks by them. The loops go by lanes, two vectors at a time, so that they
 * vectorise at -O2. */
#include "libraries/best/lookup/forecast.h"

#define SMALLEST_GAIN 1e-7F

void tdb_forecast_init(tdb_forecast *forecast, size_t column_count) {
    forecast->scenario_count = 0;
    forecast->span = tdb_whole_vectors(column_count);
    memset(forecast->levels, 0, sizeof forecast->levels);
    memset(forecast->open, 0, sizeof forecast->open);
}

/* Keeps several maxima, so that no comparison waits for the one before it. */
static float largest(const float *values, size_t span) {
    float lanes[TDB_LANES] = {0};
    for (size_t start = 0; start < span; start += TDB_LANES) {
#pragma GCC unroll 2
        for (size_t lane = 0; lane < TDB_LANES; lane++) {
            lanes[lane] = tdb_max(lanes[lane], values[start + lane]);
        }
    }
    float result = 0;
    for (size_t lane = 0; lane < TDB_LANES; lane++) {
        result = tdb_max(result, lanes[lane]);
    }
    return result;
}

void tdb_carry_over(const float *restrict merits, const float *restrict efficiencies, size_t span,
                    float peak, float *restrict scenario) {
    for (size_t start = 0; start < span; start += TDB_LANES) {
#pragma GCC unroll 2
        for (size_t lane = 0; lane < TDB_LANES; lane++) {
            scenario[start + lane] = merits[start + lane] * efficiencies[start + lane];
        }
    }
    const float highest = largest(scenario, span);
    const float scale = highest > 0 ? peak / highest : 0;
    for (size_t start = 0; start < span; start += TDB_LANES) {
#pragma GCC unroll 2
        for (size_t lane = 0; lane < TDB_LANES; lane++) {
            scenario[start + lane] *= scale;
        }
    }
}

/* Returns the largest gain. */
static float find_gains(const tdb_forecast *forecast, float *restrict gains) {
    const size_t span = forecast->span;
    for (size_t start = 0; start < span; start += TDB_LANES) {
        float sums[TDB_LANES] = {0};
        for (size_t scenario = 0; scenario < forecast->scenario_count; scenario++) {
            const float level = forecast->levels[scenario];
            const float *values = forecast->values + scenario * span + start;
#pragma GCC unroll 2
            for (size_t lane = 0; lane < TDB_LANES; lane++) {
                sums[lane] += tdb_max(values[lane], level) - level;
            }
        }
        for (size_t lane = 0; lane < TDB_LANES; lane++) {
            gains[start + lane] = sums[lane] * forecast->open[start + lane];
        }
    }
    return largest(gains, span);
}

/* The open column that adds most, or the span. Once none adds anything, the ranking starts afresh.
 */
static size_t next_column(tdb_forecast *forecast) {
    float gains[TDB_MAX_POOL];
    float peak = find_gains(forecast, gains);
    if (peak <= SMALLEST_GAIN) {
        memset(forecast->levels, 0, sizeof forecast->levels);
        peak = find_gains(forecast, gains);
    }
    size_t column = 0;
    while (column < forecast->span && (forecast->open[column] == 0 || gains[column] < peak)) {
        column++;
    }
    return column;
}

void tdb_forecast_rank(tdb_forecast *forecast, size_t wanted, tdb_prediction *prediction) {
    for (prediction->count = 0; prediction->count < wanted; prediction->count++) {
        const size_t column = next_column(forecast);
        if (column == forecast->span) {
            break;
        }
        float expected = 0;
        for (size_t scenario = 0; scenario < forecast->scenario_count; scenario++) {
            const float value = forecast->values[scenario * forecast->span + column];
            expected += value;
            forecast->levels[scenario] = tdb_max(forecast->levels[scenario], value);
        }
        forecast->open[column] = 0;
        prediction->configs[prediction->count] = forecast->configs[column];
        prediction->expected[prediction->count] = tdb_min(expected, 1);
    }
}
