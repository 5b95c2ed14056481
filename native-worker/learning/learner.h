/* A job's learned search: what it has learned, and how far that can be trusted. Starts as {0}. */
#ifndef TDB_WORKER_LEARNING_LEARNER_H
#define TDB_WORKER_LEARNING_LEARNER_H

#include "learning/curriculum.h"
#include "learning/guide.h"

typedef struct {
    tdb_pioneers pioneers;
    tdb_experience experience;
    /* As of the last rehearsal, in which the search is played on problems that were timed widely.
     */
    size_t wide_count;
    size_t rehearsed_count;
    size_t effort;      /* a multiple of the usual quota */
    size_t told_effort; /* the highest that the user has heard of */
} tdb_learner;

/* As tdb_guide_open, with the effort that rehearsals call for. */
tdb_status tdb_learner_guide(tdb_learner *learner, const tdb_job *job, size_t problem,
                             const tdb_names *candidates, tdb_guide *guide, bool *is_useful);

#endif
