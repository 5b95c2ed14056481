/* Ranks configs by a weighted set of scenarios, each of which gives every config a speed. */
#ifndef TDB_BEST_LOOKUP_FORECAST_H
#define TDB_BEST_LOOKUP_FORECAST_H

#include "libraries/best/lookup/predictor.h"

#define TDB_SHORTLIST 24
#define TDB_MAX_SCENARIOS ((TDB_NETWORK_COUNT + 1) * TDB_MAX_NEIGHBOURS)

/* It holds a scenario for each neighbour over the pool, or all scenarios over a shortlist. */
typedef struct {
    float values[TDB_MAX_NEIGHBOURS * TDB_MAX_POOL]; /* shares of the best speed, times weights */
    float levels[TDB_MAX_SCENARIOS];                 /* the most that the ranked configs reach */
    float open[TDB_MAX_POOL];                        /* 1 for a column that may still be ranked */
    uint32_t configs[TDB_MAX_POOL];                  /* of each column */
    size_t scenario_count;
    size_t span; /* its columns, in whole vectors */
} tdb_forecast;

_Static_assert((TDB_NETWORK_COUNT + 1) * TDB_SHORTLIST <= TDB_MAX_POOL,
               "a shortlist's scenarios fit");

/* Every column starts closed. */
void tdb_forecast_init(tdb_forecast *forecast, size_t column_count);

/* Returns the room for one more scenario. */
static inline float *tdb_forecast_add(tdb_forecast *forecast) {
    return forecast->values + forecast->span * forecast->scenario_count++;
}

/* Multiplies merits by efficiencies, and scales the largest product to `peak`. */
void tdb_carry_over(const float *merits, const float *efficiencies, size_t span, float peak,
                    float *scenario);

/* Fills the prediction with open columns, each of which adds most to those before it. */
void tdb_forecast_rank(tdb_forecast *forecast, size_t wanted, tdb_prediction *prediction);

#endif
