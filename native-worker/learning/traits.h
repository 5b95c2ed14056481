/* What a belief can take from the candidates themselves. */
#ifndef TDB_WORKER_LEARNING_TRAITS_H
#define TDB_WORKER_LEARNING_TRAITS_H

#include "job/job.h"
#include "learning/belief.h"

/* Adds an axis for each field that varies, and factors for how the tiles suit the problem. */
void tdb_add_traits(const tdb_job *job, size_t problem, const tdb_names *candidates,
                    tdb_belief *belief);

#endif
