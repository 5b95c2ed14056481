/* Ranks configs for a problem that was never measured; docs/tuning.md gives the method. A forest
 * finds the measured problems that behave like it. Their results are carried over through each
 * config's modelled speed, and the ranking is the portfolio that serves them best. */
#ifndef TDB_BEST_LOOKUP_PREDICTION_H
#define TDB_BEST_LOOKUP_PREDICTION_H

#include "libraries/best/lookup/predictor.h"

typedef struct {
    const tdb_problem *problem;
    uint32_t cus;         /* 0 when unknown */
    const bool *usable;   /* a flag for each of the pool, or NULL for all */
    bool usable_ones_run; /* whether or not they were timed on similar problems */
    size_t wanted;
} tdb_prediction_query;

void tdb_predict(const tdb_predictor *predictor, const tdb_prediction_query *question,
                 tdb_prediction *prediction);

#endif
