/* A Gaussian process over the candidates of one problem. Its values are the log2 of each one's
 * share of the best speed. Two candidates move together as far as their rows of factors agree, and
 * as far as they lie near each other in two spaces. */
#ifndef TDB_WORKER_LEARNING_BELIEF_H
#define TDB_WORKER_LEARNING_BELIEF_H

#include "libraries/best/lookup/effects.h"
#include "support/arena.h"

#define TDB_MAX_AXES 48

/* Later timings no longer change the belief, so that its cost stays in bounds. */
#define TDB_MAX_OBSERVATIONS 192

/* It makes no difference how far below this a candidate is. */
#define TDB_HOPELESS (-1.5F)

/* `ns` is 0 for a candidate that failed. */
static inline float tdb_log_share(float best_ns, float ns) {
    return ns > 0 ? tdb_max(tdb_log2(best_ns / ns), TDB_HOPELESS) : TDB_HOPELESS;
}

/* Each axis has a value for every candidate. */
typedef struct {
    float *axes[TDB_MAX_AXES];
    size_t count;
} tdb_axes;

/* Starts as {0}, with `count` set. The arrays have whole vectors. */
typedef struct {
    size_t count;
    float *prior;
    tdb_axes factors;
    tdb_axes behaviour; /* on other problems */
    tdb_axes fields;

    float *variances;
    float *scores;
    /* For each observation: a column of the Cholesky factor, its candidate, and what was timed. */
    float *columns[TDB_MAX_OBSERVATIONS];
    float deviations[TDB_MAX_OBSERVATIONS];
    uint32_t observed[TDB_MAX_OBSERVATIONS];
    float times_ns[TDB_MAX_OBSERVATIONS];
    size_t observation_count;

    tdb_arena arena;
    bool has_failed; /* to get memory */
} tdb_belief;

/* Zeros for every candidate; NULL when memory runs out. */
float *tdb_belief_array(tdb_belief *belief);

/* The same, as one more axis; NULL also when there is no room for one. */
float *tdb_belief_add_axis(tdb_belief *belief, tdb_axes *axes);

/* Once the prior and the axes are filled. */
void tdb_belief_begin(tdb_belief *belief);

/* `ns` is 0 for a candidate that failed. */
void tdb_belief_observe(tdb_belief *belief, uint32_t candidate, float ns);

/* Sets the scores to what each candidate may hope for: its mean, and some of its doubt. */
void tdb_belief_score(tdb_belief *belief);

#endif
