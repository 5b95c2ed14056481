/* The tools of rocMLIR: its options, usual kinds and export formats. */

#include "libraries/best/tools/trail.h"
#include "libraries/rocmlir/tools/candidates.h"
#include "libraries/rocmlir/tools/checks.h"
#include "libraries/rocmlir/tools/generated_list.h"
#include "libraries/rocmlir/tools/reader.h"
#include "libraries/rocmlir/tools/space.h"
#include "libraries/rocmlir/tools/trail.h"
#include "libraries/rocmlir/tools/writer.h"
#include "support/folder.h"
#include "workloads/rocmlir_configs.h"

static const tdb_policy_info policies[] = {
    {"monolith", "rocMLIR's development branch: one list per key, with no cap",
     .dialect = &tdb_rocmlir_configs_dialect},
    {"narrowing", "per-key shards: a known problem gets its own subset, and lists stop at 30",
     .dialect = &tdb_rocmlir_configs_dialect},
    {"flat-v2", "as in ROCm 6.4: all GPUs with the same units share lists",
     .dialect = &tdb_rocmlir_configs_dialect, .goes_with_files = true},
    {"flat-v3", "the same with v3 perfconfigs, as in ROCm 7.0",
     .dialect = &tdb_rocmlir_configs_dialect, .goes_with_files = true},
    {"per-arch", "as in ROCm 7.1: a fixed choice among the lists of seven archs",
     .dialect = &tdb_rocmlir_configs_dialect, .goes_with_files = true},
    {"keyed", "as in ROCm 7.2: the monolith's search, with f16's lists for bf16",
     .dialect = &tdb_rocmlir_configs_dialect, .goes_with_files = true},
    {"triton-shards", "rocmlirTriton: a known problem's two best configs, then the cover",
     .dialect = &tdb_rocmlir_configs_dialect, .goes_with_files = true},
    {"triton-maps", "rocmlirTriton: a known problem's own configs, else a cover",
     .dialect = &tdb_rocmlir_configs_dialect, .goes_with_files = true},
    {TDB_BEST_POLICY, TDB_BEST_POLICY_HELP, .dialect = &tdb_rocmlir_configs_dialect},
    {0},
};

static tdb_status set_accel(tdb_query *query, const char *value, tdb_error *error) {
    return tdb_option_choice("accel", value, &query->rocmlir.accel, error);
}

static tdb_status set_list_max(tdb_query *query, const char *value, tdb_error *error) {
    query->rocmlir.has_list_max = true;
    return tdb_option_number("list-max", value, 0, UINT32_MAX, &query->rocmlir.list_max, error);
}

static tdb_status set_schedule(tdb_query *query, const char *value, tdb_error *error) {
    return tdb_option_number("schedule-version", value, 1, 4, &query->rocmlir.schedule_version,
                             error);
}

TDB_DEFINE_SWITCH(rocmlir, strict_kpack)
TDB_DEFINE_SWITCH(rocmlir, alias_bf16)
TDB_DEFINE_SWITCH(rocmlir, fused_reduction)
TDB_DEFINE_SWITCH(sweep, for_migraphx)
TDB_DEFINE_SWITCH(sweep, no_split_k)

static const tdb_option options[] = {
    {"accel", "yes|no", "use the matrix units or not, whatever arch and type imply", set_accel},
    {"list-max", "N", "narrowing's cap, in place of ROCMLIR_QUICK_TUNING_LIST_MAX", set_list_max},
    {"no-kpack-relaxation", NULL, "validate kpack as older compilers do", set_strict_kpack},
    {"alias-bf16", NULL, "monolith: let f16 lists serve bf16 where no alias row does",
     set_alias_bf16},
    {"schedule-version", "1-4", "the function's schedule_version attribute", set_schedule},
    {"fused-reduction", NULL, "order the sweep for a kernel with a fused reduction",
     set_fused_reduction},
    {"migraphx", NULL, "ask as MIGraphX does, which times the whole sweep", set_for_migraphx},
    {"cannot-split-k", NULL, "triton-maps: ask for a kernel that cannot split K", set_no_split_k},
    {0},
};

/* As in the compiler, a value that is anything but a 32-bit decimal number counts as unset. */
static void read_environment(const tdb_host *host, tdb_query *query) {
    const char *text = host->environment(host->context, "ROCMLIR_QUICK_TUNING_LIST_MAX");
    query->sweep.no_problem_maps =
        host->environment(host->context, "ROCMLIR_DISABLE_PER_PROBLEM_QUICK_TUNING") != NULL;
    uint64_t value = 0;
    if (text != NULL && tdb_text_to_unsigned(tdb_text_of(text), 10, &value) &&
        value <= UINT32_MAX) {
        query->rocmlir.has_list_max = true;
        query->rocmlir.list_max = (uint32_t)value;
    }
}

static const tdb_problem_kind usual_kinds[] = {
    {TDB_GEMM, TDB_F32},      {TDB_GEMM, TDB_F16},
    {TDB_GEMM, TDB_BF16},     {TDB_GEMM, TDB_I8},
    {TDB_GEMM, TDB_FP8},      {TDB_GEMM, TDB_FP4},
    {TDB_CONV, TDB_F32},      {TDB_CONV, TDB_F16},
    {TDB_CONV, TDB_BF16},     {TDB_CONV, TDB_I8},
    {TDB_CONV, TDB_FP8},      {TDB_ATTENTION, TDB_F32},
    {TDB_ATTENTION, TDB_F16}, {TDB_ATTENTION, TDB_BF16},
    {TDB_ATTENTION, TDB_I8},  {0},
};

static const char *const tuning_paths[] = {
    "QuickTuningPerfconfigs.inc",     "**/QuickTuningDb/*.inc",        "**/QuickTuningShards/*.inc",
    "**/QuickTuningProblemMap/*.inc", "/mlir/**/Rock/Tuning/**/*.inc", NULL,
};
static const tdb_repository repositories[] = {
    {"rocmlir", "https://github.com/ROCm/rocMLIR.git", .paths = tuning_paths},
    {"rocmlir-triton", "https://github.com/ROCm/rocmlirTriton.git", tuning_paths, .is_apart = true},
    {0}};

static bool wants(const char *path) {
    return tdb_path_has_ending(path, ".inc");
}

static const tdb_export_format formats[] = {
    {"rocmlir-shards", "a folder of per-key shards, with problem maps", "QuickTuningDb", true,
     tdb_rocmlir_write_shards, .updates = true},
    {"rocmlir-monolith", "QuickTuningPerfconfigs.inc; one that exists is updated in place",
     "QuickTuningPerfconfigs.inc", true, tdb_rocmlir_write_monolith, .updates = true},
    {"migraphx", "for MIGRAPHX_MLIR_TUNING_DB, which released MIGraphX ignores", "migraphx.tsv",
     false, .write = tdb_rocmlir_write_migraphx},
    {"migraphx-cache", "measured winners, into your file of MIGRAPHX_PROBLEM_CACHE", "cache.json",
     false, tdb_rocmlir_write_migraphx_cache, .updates = true, .takes_keys = true},
    {"triton-shards", "a folder of rocmlirTriton's shards", "QuickTuningShards", true,
     tdb_write_triton_shards, .updates = true},
    {"triton-maps", "a folder of rocmlirTriton's problem maps", "QuickTuningProblemMap", true,
     tdb_write_triton_maps, .updates = true},
};

const tdb_library_tools tdb_rocmlir_tools = {
    .name = "rocmlir",
    .title = "rocMLIR",
    .policies = policies,
    .options = options,
    .read_environment = read_environment,
    .reading = {.recognises = tdb_rocmlir_recognises,
                .read = tdb_rocmlir_read,
                .wants = wants,
                .check = tdb_rocmlir_check,
                .repositories = repositories},
    .explaining = {.describe_step = tdb_rocmlir_describe_step,
                   .describe_config = tdb_rocmlir_describe_config,
                   .describe_sweep = tdb_rocmlir_describe_sweep,
                   .assess = tdb_rocmlir_assess,
                   .variant_name = "section",
                   .fields_say_all = true},
    .coverage = {.usual_kinds = usual_kinds},
    .tuning = {.next_step =
                   "run `tunedb-worker --problems FILE --rocmlir-build \"$ROCMLIR_BUILD\" -o "
                   "results.debug` on the GPU, with the folder of a build of rocMLIR. Then `tunedb "
                   "gen` and `tunedb export` "
                   "update rocMLIR's tables, or MIGraphX's problem cache.",
               .enumerate = tdb_rocmlir_enumerate,
               .owns_config = tdb_rocmlir_owns_config,
               .spell_operation = tdb_rocmlir_operation_name,
               .arch_lists = {.find = tdb_rocmlir_list_in_use, .store = tdb_rocmlir_store_list}},
    .export = {formats, TDB_COUNT(formats)},
};
