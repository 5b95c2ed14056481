/* The problems that a command line names, as an operand or with --problems. */
#ifndef TDB_COMMANDS_PROBLEM_LIST_H
#define TDB_COMMANDS_PROBLEM_LIST_H

#include "commands/command.h"
#include "workloads/order.h"

#define TDB_MAX_PROBLEMS 2000000

typedef struct {
    tdb_problem problem;
    const char *config;  /* or NULL */
    const char *library; /* that the dialect implies, or NULL */
    const char *caller;  /* the BLAS library that logged it, or NULL */
    tdb_convention order;
} tdb_listed_problem;

/* Adds at least one tdb_listed_problem to `problems`, which the caller frees, or fails.
 * `db` may be NULL. */
tdb_status tdb_list_problems(tdb_invocation *run, const tdb_db *db, const tdb_device *device,
                             tdb_buffer *problems);

#endif
