/* The problems that a command line names, as an operand or with --problems. */
#ifndef TDB_COMMANDS_PROBLEM_LIST_H
#define TDB_COMMANDS_PROBLEM_LIST_H

#include "commands/command.h"

/* For the problems that do not say these things themselves. */
#define TDB_TABLE_OPTIONS                                                                          \
    {"data-type", "TYPES", "the types, such as f16,bf16, of problems that name none", NULL},       \
        {"trans", "XY", "the transposes, such as TN, of a table's GEMMs that have none", NULL}, {  \
        "order", "ORDER", "whether a table's GEMMs are in row- or column-major order", NULL        \
    }
#include "workloads/record.h"

#define TDB_MAX_PROBLEMS 2000000

/* Adds at least one tdb_record to `problems`, which the caller frees, or fails.
 * `db` may be NULL. */
tdb_status tdb_list_problems(tdb_invocation *run, const tdb_db *db, const tdb_device *device,
                             tdb_buffer *problems);

/* Sets what a sink takes from the command line and the sources. */
tdb_status tdb_prepare_sink(tdb_invocation *run, const tdb_db *db, const tdb_device *device,
                            tdb_record_sink *sink);

#endif
