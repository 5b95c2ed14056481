/* The tools of library custom. */
#include "libraries/best/tools/trail.h"
#include "libraries/custom/tools/configs.h"
#include "libraries/custom/tools/starting_lists.h"

static tdb_status set_kernel(tdb_query *query, const char *value, tdb_error *error) {
    (void)error;
    query->kernel = value;
    return TDB_OK;
}

static const tdb_option options[] = {
    {"kernel", "NAME", "use only the tables that were measured on this kernel", set_kernel},
    {0},
};

static const tdb_policy_info policies[] = {
    {TDB_BEST_POLICY, TDB_BEST_POLICY_HELP, .dialect = NULL},
    {"narrowing", "the part of the set cover that covers a measured problem, else all of it",
     .dialect = NULL},
    {"monolith", "the whole set cover", .dialect = NULL},
    {0},
};

const tdb_library_tools tdb_custom_tools = {
    .name = "custom",
    .title = "custom kernels",
    .policies = policies,
    .options = options,
    .reading = {.recognises = tdb_starting_lists_recognise, .read = tdb_starting_lists_read},
    .explaining = {.describe_step = tdb_best_describe_step,
                   .describe_config = tdb_custom_describe_config},
    .tuning = {.next_step =
                   "run `tunedb-worker --problems FILE -o results.debug` on the GPU, with "
                   "--kernel for a kernel of your own. Then `tunedb gen` builds its tables.",
               .owns_other_configs = true},
};
