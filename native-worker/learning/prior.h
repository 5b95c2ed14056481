/* What is believed of a problem's candidates before any of them is timed. */
#ifndef TDB_WORKER_LEARNING_PRIOR_H
#define TDB_WORKER_LEARNING_PRIOR_H

#include "learning/belief.h"
#include "learning/experience.h"

#define TDB_BORROWED_WINNERS 6

typedef struct {
    const tdb_job *job;
    const tdb_experience *experience; /* in which any memory of the problem itself is ignored */
    size_t problem;
    const tdb_names *candidates;
} tdb_case;

/* The winners of the nearest problems, as far as they are candidates. */
typedef struct {
    uint32_t candidates[TDB_BORROWED_WINNERS];
    size_t count;
} tdb_borrowed;

/* Fills a belief that starts as {0}. False when too few problems have timed these candidates, or
 * when the belief has failed. */
bool tdb_form_prior(const tdb_case *given, tdb_belief *belief, tdb_borrowed *borrowed);

#endif
