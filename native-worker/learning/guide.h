/* Chooses which of a problem's candidates to time, a few at a time. The choice follows from the
 * experience and from the times that it is told, so a resumed search repeats it. */
#ifndef TDB_WORKER_LEARNING_GUIDE_H
#define TDB_WORKER_LEARNING_GUIDE_H

#include "learning/prior.h"

#define TDB_MAX_BATCH 16

typedef struct {
    tdb_belief belief;
    bool *is_taken;
    size_t quota; /* grows when a winner comes as a surprise */
    size_t timed_count;
    float best_ns;
    size_t last_gain; /* how many were timed when the best last improved by much */
    uint32_t batch[TDB_MAX_BATCH];
    size_t batch_count;
} tdb_guide;

/* How many of so many candidates are timed, at an effort of 1. */
size_t tdb_usual_quota(size_t candidate_count);

/* Sets up the first batch. `is_useful` becomes false where all candidates had better be timed. Call
 * tdb_guide_close whether or not this succeeds. */
tdb_status tdb_guide_open(tdb_guide *guide, const tdb_case *given, size_t effort, bool *is_useful);

/* Adds a candidate to the present batch, unless it has been in one. */
void tdb_guide_insist(tdb_guide *guide, uint32_t candidate);

/* Takes the times of the batch, with 0 for a failure. The next batch is empty at the end. */
tdb_status tdb_guide_advance(tdb_guide *guide, const float *times_ns, tdb_error *error);

void tdb_guide_close(tdb_guide *guide);

#endif
