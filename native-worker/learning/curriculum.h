/* The order of a job's problems for a learned search. */
#ifndef TDB_WORKER_LEARNING_CURRICULUM_H
#define TDB_WORKER_LEARNING_CURRICULUM_H

#include "job/job.h"

#define TDB_MAX_PIONEERS 32

/* The problems that come first, and have all their candidates timed. */
typedef struct {
    size_t problems[TDB_MAX_PIONEERS];
    size_t count;
} tdb_pioneers;

/* The first problem, and those that bring the others nearest to one of them. */
tdb_status tdb_choose_pioneers(const tdb_job *job, tdb_pioneers *pioneers);

/* The problem that has this turn: the pioneers, and then the rest in the job's order. */
size_t tdb_problem_in_turn(const tdb_pioneers *pioneers, size_t turn);

#endif
