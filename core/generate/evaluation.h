/* Cross-validates ways to rank configs for problems that were not measured. */
#ifndef TDB_GENERATE_EVALUATION_H
#define TDB_GENERATE_EVALUATION_H

#include "generate/list.h"
#include "generate/training.h"

#define TDB_FOLD_COUNT 5
#define TDB_LONGEST_RANKING 30
#define TDB_MOST_SCORED_PER_FOLD 2000

typedef enum {
    TDB_FOLDS_BY_PROBLEM, /* problems numbered by first appearance, mod 5 */
    TDB_FOLDS_BY_M,       /* distinct M values numbered by first appearance, mod 5 */
    TDB_FOLD_KIND_COUNT,
} tdb_fold_kind;

typedef enum {
    TDB_METHOD_SET_COVER,
    TDB_METHOD_NEAREST,
    TDB_METHOD_PORTFOLIO,
    TDB_METHOD_PREDICTOR,
    TDB_METHOD_INFORMED, /* the predictor, told which configs were timed on the problem */
    TDB_METHOD_COUNT,
} tdb_method;

/* Means over the scored problems, in percent; entry k - 1 is for a ranking's first k configs. */
typedef struct {
    double regret[TDB_LONGEST_RANKING];
    double coverage[TDB_LONGEST_RANKING];
} tdb_scores;

typedef struct {
    size_t scored_count; /* 0 when all problems fall into one fold */
    tdb_scores methods[TDB_METHOD_COUNT];
    /* By how much the first pick's `expected` lies above its real share of the best speed, in
     * points: the mean, and the mean of the magnitudes. */
    double expected_bias, expected_error;
    size_t expected_count; /* the problems on which that pick was tried */
} tdb_evaluation;

typedef struct {
    tdb_cover_options cover;
    tdb_trainer trainer;
} tdb_evaluator;

tdb_status tdb_evaluate(const tdb_evaluator *given, const tdb_matrix *matrix, tdb_fold_kind kind,
                        tdb_evaluation *evaluation, tdb_error *error);

/* The fewest configs whose mean regret is at most `percent`; 0 when no ranking is long enough. */
size_t tdb_shortest_ranking(const tdb_scores *scores, double percent);

#endif
