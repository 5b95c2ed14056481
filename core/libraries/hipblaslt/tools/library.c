/* The tools of hipBLASLt and rocBLAS: options, variables, and the labels of solutions. */

#include <inttypes.h>
#include <stdio.h>

#include "libraries/hipblaslt/lookup/call.h"
#include "libraries/hipblaslt/lookup/library.h"
#include "libraries/hipblaslt/tools/contents.h"
#include "libraries/hipblaslt/tools/coverage.h"
#include "libraries/hipblaslt/tools/dat_reader.h"
#include "libraries/hipblaslt/tools/grid_trial.h"
#include "libraries/hipblaslt/tools/logic.h"
#include "libraries/hipblaslt/tools/override_files.h"
#include "libraries/hipblaslt/tools/placing.h"
#include "libraries/hipblaslt/tools/reader.h"
#include "libraries/hipblaslt/tools/table_checks.h"
#include "libraries/hipblaslt/tools/trail.h"
#include "libraries/hipblaslt/tools/tuned_files.h"
#include "libraries/hipblaslt/tools/typical.h"
#include "workloads/blas/bench_lines.h"

#define NEXT_STEP                                                                                  \
    "run `tunedb tune FILE -o tuned/` on the GPU, and source tuned/env.sh before your program "    \
    "starts. That finds the fastest of the installed kernels, and needs no rebuild."

static const tdb_policy_info policies[] = {
    {"hipblaslt",
     "hipBLASLt's installed tables, or its logic files as a lazily loaded build has them",
     &tdb_hipblaslt_bench_dialect, "hipBLASLt", NEXT_STEP, false},
    {"rocblas", "rocBLAS's installed tables, or its classic logic files",
     &tdb_rocblas_bench_dialect, "rocBLAS", NEXT_STEP, false},
    {0},
};

static tdb_status set_table_only(tdb_query *query, const char *value, tdb_error *error) {
    (void)value;
    (void)error;
    query->table_only = true;
    query->library = TDB_HIPBLASLT;
    return TDB_OK;
}

static tdb_status set_kd_tree(tdb_query *query, const char *value, tdb_error *error) {
    return tdb_option_choice("kd-tree", value, &query->hipblaslt.kd_tree, error);
}

static tdb_status set_chip_id(tdb_query *query, const char *value, tdb_error *error) {
    const tdb_text text = tdb_text_trim(tdb_text_of(value));
    const bool has_prefix = text.length > 2 && tdb_text_names((tdb_text){text.start, 2}, "0x");
    uint64_t id = 0;
    if (!tdb_text_to_unsigned(tdb_text_from(text, has_prefix ? 2 : 0), 16, &id) ||
        tdb_chip_bit(id) == 0) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "--chip-id takes a gfx950's PCI id, which is 75a0, 75a2, 75a3 or 75a8, or "
                        "one of those with b for a; not '%s'",
                        value);
    }
    query->hipblaslt.chip_id = (uint32_t)id;
    return TDB_OK;
}

static tdb_status set_workspace(tdb_query *query, const char *value, tdb_error *error) {
    query->hipblaslt.has_workspace = true;
    return tdb_text_to_unsigned(tdb_text_trim(tdb_text_of(value)), 10,
                                &query->hipblaslt.workspace_bytes)
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_USAGE, "--workspace takes a number of bytes, not '%s'",
                          value);
}

static tdb_status set_reject_every(tdb_query *query, const char *value, tdb_error *error) {
    return tdb_option_number("reject-every", value, 0, UINT32_MAX, &query->hipblaslt.reject_every,
                             error);
}

TDB_DEFINE_SWITCH(hipblaslt, deterministic)
TDB_DEFINE_SWITCH(hipblaslt, stream_k_tables)
TDB_DEFINE_SWITCH(hipblaslt, prediction_first)
TDB_DEFINE_SWITCH(hipblaslt, keep_batch)

static const tdb_option options[] = {
    {"table-only", NULL, "search the one given file, with no conditions and no device",
     set_table_only},
    {"kd-tree", "on|off", "search GridBased tables by kd-tree or not, whatever they say",
     set_kd_tree},
    {"chip-id", "HEX", "a gfx950's PCI id, in place of the product's or 75a0", set_chip_id},
    {"workspace", "BYTES", "the caller's workspace; by default the installed library's, else ample",
     set_workspace},
    {"deterministic", NULL, "reject solutions that sum atomically", set_deterministic},
    {"stream-k-tables", NULL, "as with TENSILE_SOLUTION_SELECTION_METHOD=2", set_stream_k_tables},
    {"prediction-first", NULL, "as with TENSILE_PREDICTION_LIB=1", set_prediction_first},
    {"keep-batch", NULL, "as with TENSILE_GRIDBASED_BATCH_EXP=1", set_keep_batch},
    {"reject-every", "N", "also reject solutions 0, N, 2N and so on, to see the search go on",
     set_reject_every},
    {"all-untuned", NULL, "list every solution from which hipBLASLt would fill a short list", NULL},
    {"rocm-release", "N", "the ROCm of an installed rocBLAS, such as 6.4, if its files do not tell",
     NULL},
    {"use-hipblaslt", "0|1", "as with ROCBLAS_USE_HIPBLASLT", NULL},
    {"typed-call", NULL, "rocBLAS is called by sgemm or the like, as its override file can tell",
     NULL},
    {0},
};

static const tdb_option_variable variables[] = {
    {"GPU_ENABLE_WGP_MODE", "wgp-mode"},
    {"ROCBLAS_USE_HIPBLASLT", "use-hipblaslt"},
    {"ROCBLAS_USE_HIPBLASLT_BATCHED", "use-hipblaslt-batched"},
    {"ROCBLAS_DEFAULT_ATOMICS_MODE", "default-atomics"},
    {"ROCBLAS_DEVICE_MEMORY_SIZE", "handle-memory"},
    {"ROCBLAS_INTERNAL_FORCE_VALU_FOR_DGEMM", "force-valu"},
    {"TENSILE_EXPERIMENTAL_SELECTION", "experimental-selection"},
    {0},
};

static int64_t variable(const tdb_host *host, const char *name) {
    const char *text = host->environment(host->context, name);
    int64_t value = 0;
    return text != NULL && tdb_text_to_integer(tdb_text_of(text), &value) ? value : 0;
}

static void read_environment(const tdb_host *host, tdb_query *query) {
    tdb_hipblaslt_options *settings = &query->hipblaslt;
    settings->kd_tree = variable(host, "TENSILE_GRIDBASED_KDTREE") != 0 ? TDB_YES : TDB_AUTOMATIC;
    settings->stream_k_tables = variable(host, "TENSILE_SOLUTION_SELECTION_METHOD") == 2;
    settings->prediction_first = variable(host, "TENSILE_PREDICTION_LIB") != 0;
    settings->keep_batch = variable(host, "TENSILE_GRIDBASED_BATCH_EXP") != 0;
}

/* "MT256x192x64 MI16x16x16 GSU2", as in upstream's names. */
static void write_label(const int32_t *values, tdb_config_view *view) {
    const int32_t *instruction = &values[TDB_SOLUTION_INSTRUCTION];
    const bool streams = values[TDB_SOLUTION_STREAM_K] != 0;
    char unit[48] = "";
    if (instruction[0] > 0) {
        snprintf(unit, sizeof unit, " MI%" PRId32 "x%" PRId32 "x%" PRId32, instruction[0],
                 instruction[1], instruction[2]);
    }
    snprintf(view->label, sizeof view->label,
             "MT%" PRId32 "x%" PRId32 "x%" PRId32 "%.40s %s%" PRId32, values[TDB_SOLUTION_TILE_M],
             values[TDB_SOLUTION_TILE_N], values[TDB_SOLUTION_DEPTH], unit, streams ? "SK" : "GSU",
             values[streams ? TDB_SOLUTION_STREAM_K : TDB_SOLUTION_SPLIT]);
}

static void describe_entry(const tdb_table_info *table, uint32_t index, tdb_config_view *view) {
    static const char *const names[] = {"MacroTile0",  "MacroTile1",  "DepthU",       "MatrixInstM",
                                        "MatrixInstN", "MatrixInstK", "MatrixInstB",  "WorkGroup0",
                                        "WorkGroup1",  "WorkGroup2",  "GlobalSplitU", "StreamK"};
    const uint8_t *solutions = tdb_table_part(tdb_table_of(table), TDB_PART_SOLUTIONS).bytes;
    int32_t values[TDB_COUNT(names)];
    view->field_count = TDB_COUNT(names);
    for (unsigned each = 0; each < TDB_COUNT(names); each++) {
        view->fields[each].value = values[each] = tdb_solution_get(solutions, index, each);
        tdb_text_copy(tdb_text_of(names[each]), view->fields[each].name,
                      sizeof view->fields[each].name);
    }
    view->tiling = (tdb_tiling){values[TDB_SOLUTION_TILE_M], values[TDB_SOLUTION_TILE_N],
                                values[TDB_SOLUTION_DEPTH],
                                values[TDB_SOLUTION_SPLIT] > 0 ? values[TDB_SOLUTION_SPLIT] : 0};
    write_label(values, view);
}

static const char *const tuning_paths[] = {"**/rocblaslt/src/Tensile/Logic/asm_full/**/*.yaml",
                                           "/library/src/blas3/Tensile/Logic/asm_full/**/*.yaml",
                                           NULL};
static const char *const rocblas_paths[] = {"**/library/src/blas3/Tensile/Logic/asm_full/**/*.yaml",
                                            NULL};
static const tdb_repository repositories[] = {
    {"hipblaslt", "https://github.com/ROCm/rocm-libraries.git", .paths = tuning_paths},
    {"rocblas", "https://github.com/ROCm/rocm-libraries.git", rocblas_paths, .is_apart = true},
    {0}};

const tdb_library_tools tdb_hipblaslt_tools = {
    .name = "hipblaslt",
    .title = "hipBLASLt",
    .policies = policies,
    .options = options,
    .variables = variables,
    .read_environment = read_environment,
    .reading = {.recognises = tdb_hipblaslt_recognises,
                .read = tdb_hipblaslt_read,
                .wants = tdb_is_logic_path,
                .check_unrecognised = tdb_hipblaslt_check_unrecognised,
                .check = tdb_hipblaslt_check,
                .repositories = repositories,
                .masters = &tdb_hipblaslt_masters},
    .explaining = {.describe_step = tdb_hipblaslt_describe_step,
                   .describe_entry = describe_entry,
                   .number_entry = tdb_solution_index,
                   .describe_answer = tdb_hipblaslt_describe_answer,
                   .variant_name = "vintage"},
    .coverage = {.layout = TDB_BY_DEVICE,
                 .serves_only_own_arch = true,
                 .list_columns = tdb_hipblaslt_list_columns,
                 .survey = tdb_hipblaslt_survey,
                 .visit_sizes = tdb_hipblaslt_visit_sizes,
                 .list_speeds = tdb_list_logic_speeds,
                 .fingerprint = tdb_fingerprint_logic},
    .export = {tdb_override_formats, TDB_COUNT(tdb_override_formats)},
    .overrides = {.identify = tdb_identify_override_file,
                  .describe = tdb_describe_overrides,
                  .read = tdb_read_overrides,
                  .visit = tdb_visit_overrides,
                  .edit_tables = tdb_edit_tables,
                  .search_grid = tdb_try_grid,
                  .find_file = tdb_find_winners_file},
};
