/* What `gen` and `eval` share: the files that they read, and the options of the cover. */
#ifndef TDB_COMMANDS_MEASUREMENT_INPUT_H
#define TDB_COMMANDS_MEASUREMENT_INPUT_H

#include "commands/arguments.h"
#include "generate/list.h"

// clang-format off
#define TDB_MEASUREMENT_OPTIONS \
    {"th", "SHARE", "a config covers a problem from this share of its best speed on (0.93)", NULL}, \
    {"no-splitk", NULL, "leave out the configs that split K", NULL}, \
    {"max-nodes", "N", "stop the search for a smallest cover after this many nodes", NULL}, \
    {"predictor", "NAME", "networks (the default), or forest, which is quicker and loses more", NULL}, \
    {"allow-emulated", NULL, "accept rows that were emulated on a CPU", NULL}
// clang-format on

tdb_status tdb_read_cover_options(const tdb_invocation *run, tdb_cover_options *options);

tdb_status tdb_read_predictor_option(const tdb_invocation *run, bool *wants_forest_alone);

/* Reads the operands, and then the measurements of `base` unless it is NULL. Results for a library
 * with single rows go to `revision`, and are an error when that is NULL. */
tdb_status tdb_read_dataset(tdb_invocation *run, const tdb_db *base, tdb_revision *revision,
                            tdb_dataset *dataset);

#endif
