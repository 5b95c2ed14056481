/* The tools of rocPRIM: its policies, columns of coverage and export format. */

#include "libraries/rocprim/tools/buckets.h"
#include "libraries/rocprim/tools/reader.h"
#include "libraries/rocprim/tools/results.h"
#include "libraries/rocprim/tools/revision.h"
#include "libraries/rocprim/tools/table_checks.h"
#include "libraries/rocprim/tools/trail.h"
#include "libraries/rocprim/tools/writer.h"

static void add_columns(const tdb_algorithm *algorithm, const tdb_buffer *problems,
                        tdb_arena *arena, tdb_buffer *columns) {
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_problem, *problems); position++) {
        tdb_coverage_column column = {TDB_ITEMS(tdb_problem, *problems)[position],
                                      .group = algorithm->name};
        tdb_buffer label = {0};
        tdb_write_problem_types(&column.problem, &label);
        column.label = tdb_arena_take(arena, &label);
        columns->failed |= column.label == NULL;
        tdb_buffer_add(columns, &column, sizeof column);
    }
}

static tdb_status list_columns(const void *opened, tdb_arena *arena, tdb_buffer *columns,
                               tdb_error *error) {
    const tdb_rocprim_index *index = opened;
    tdb_status status = TDB_OK;
    for (size_t position = 0; status == TDB_OK && position < index->count; position++) {
        tdb_buffer problems = {0};
        status = tdb_list_bucket_problems(&index->algorithms[position], &problems, error);
        add_columns(&index->algorithms[position], &problems, arena, columns);
        tdb_buffer_free(&problems);
    }
    return status;
}

static const tdb_policy_info policies[] = {
    {TDB_ARCH_POLICY, "layout B: the arch's own rows, or those of `unknown`", .dialect = NULL},
    {TDB_TARGET_POLICY,
     "layouts C and D: the last target with the GPU, else the arch, else the generation",
     .dialect = NULL},
    {0},
};

static const tdb_export_format formats[] = {
    {"rocprim", "updates a config header, or those in a checkout, in their own layout",
     "device_scan.hpp", false, tdb_rocprim_write, .updates = true},
};

static const char *const tuning_paths[] = {"**/rocprim/device/detail/config/*.hpp",
                                           "**/rocprim/device/config_types.hpp", NULL};
static const tdb_repository repositories[] = {
    {"rocprim", "https://github.com/ROCm/rocm-libraries.git", .paths = tuning_paths}, {0}};

const tdb_library_tools tdb_rocprim_tools = {
    .name = TDB_ROCPRIM,
    .title = "rocPRIM",
    .policies = policies,
    .own_operations = TDB_ROCPRIM_OPERATIONS,
    .reading = {.recognises = tdb_rocprim_recognises,
                .read = tdb_rocprim_read,
                .wants = tdb_rocprim_wants,
                .check = tdb_rocprim_check,
                .repositories = repositories},
    .explaining = {.describe_step = tdb_rocprim_describe_step,
                   .describe_answer = tdb_rocprim_describe_answer,
                   .variant_name = "generation",
                   .has_one_candidate = true},
    .coverage = {.layout = TDB_BY_OUTCOME, .list_columns = list_columns},
    .tuning = {.next_step =
                   "run `tunedb-worker --library rocprim --problems FILE --configs configs.txt "
                   "--command \"$BENCHMARK\" -o results.debug` on the GPU, "
                   "with the configs to try and a command that times one, or run rocPRIM's own "
                   "benchmarks. Then `tunedb gen` and `tunedb export` update its headers.",
               .rows = {.read_results = tdb_rocprim_read_results, .revise = tdb_rocprim_revise}},
    .export = {formats, TDB_COUNT(formats)},
};
