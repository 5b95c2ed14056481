/* The workload that a command line names. */
#ifndef TDB_COMMANDS_WORKLOAD_INPUT_H
#define TDB_COMMANDS_WORKLOAD_INPUT_H

#include "commands/problem_list.h"
#include "workloads/workload.h"

#define TDB_USUAL_TOKENS "1,32,2048"

// clang-format off
#define TDB_MODEL_OPTIONS \
    {"model", "CONFIG", "take the layers of a language model's config.json, with no run", NULL}, \
    {"tp", "N", "with --model, the ranks of tensor parallelism (1)", NULL}, \
    {"tokens", "COUNTS", "with --model, the tokens of each step (" TDB_USUAL_TOKENS ")", NULL}
// clang-format on

/* Reads nothing yet. */
tdb_status tdb_check_workload_options(const tdb_invocation *run);

/* Fails when they hold no problem. */
tdb_status tdb_read_workload(tdb_invocation *run, const tdb_db *db, tdb_workload *workload);

#endif
