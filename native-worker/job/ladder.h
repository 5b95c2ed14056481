/* The problems that --range adds to a job. Problems here are in the job's own, row-major order. */
#ifndef TDB_WORKER_JOB_LADDER_H
#define TDB_WORKER_JOB_LADDER_H

#include "job/job.h"

/* Whether it is a weight's product, and of a size in the job's range. */
bool tdb_is_on_ladder(const tdb_job *job, const tdb_problem *problem);

/* What all rungs of its ladder have in common, or the problem itself where it has no ladder. */
tdb_problem tdb_ladder_shape(const tdb_job *job, const tdb_problem *problem);

/* Adds the rungs of each shape, after all of the job's own problems. */
tdb_status tdb_add_rungs(tdb_job *job);

/* Reads the results so far. Where the winner changes from one rung to the next, adds a rung between
 * them, and has each winner contend at the other rung. Where a winner is to serve the sizes
 * between two rungs, adds the first and the last of them. Tells whether that makes new work. */
tdb_status tdb_refine_ladders(tdb_job *job, const char *results, bool *has_grown);

#endif
