#include "libraries/rocmlir/tools/library.h"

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
#include "workloads/short_form.h"

static const tdb_policy_info policies[] = {
    {"monolith", "what rocMLIR ships: one list per key, with no cap"},
    {"narrowing", "per-key shards: a known problem gets its own subset, and lists stop at 30"},
    TDB_BEST_POLICY_INFO,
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

static const tdb_option options[] = {
    {"accel", "yes|no", "use the matrix units or not, whatever arch and type imply", set_accel},
    {"list-max", "N", "narrowing's cap, in place of ROCMLIR_QUICK_TUNING_LIST_MAX", set_list_max},
    {"no-kpack-relaxation", NULL, "validate kpack as older compilers do", set_strict_kpack},
    {"alias-bf16", NULL, "monolith: let f16 lists serve bf16 where no alias row does",
     set_alias_bf16},
    {"schedule-version", "1-4", "the function's schedule_version attribute", set_schedule},
    {"fused-reduction", NULL, "order the sweep for a kernel with a fused reduction",
     set_fused_reduction},
    {0},
};

/* As in the compiler, a value that is anything but a 32-bit decimal number counts as unset. */
static void read_environment(const tdb_host *host, tdb_query *query) {
    const char *text = host->environment(host->context, "ROCMLIR_QUICK_TUNING_LIST_MAX");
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

static bool wants(const char *path) {
    return tdb_path_has_ending(path, ".inc");
}

/* What a configs line cannot say is written in the short form, which the worker reads too. */
static void write_problem(const tdb_problem *problem, const char *policy, tdb_buffer *out) {
    (void)policy;
    const size_t start = out->size;
    if (!tdb_rocmlir_configs_write(problem, out)) {
        tdb_buffer_truncate(out, start);
        tdb_short_form_write(problem, out);
    }
}

static const tdb_export_format formats[] = {
    {"rocmlir-shards", "a folder of per-key shards, with problem maps", "QuickTuningDb", true,
     tdb_rocmlir_write_shards, true},
    {"rocmlir-monolith", "QuickTuningPerfconfigs.inc; one that exists is updated in place",
     "QuickTuningPerfconfigs.inc", true, tdb_rocmlir_write_monolith, true},
    {"migraphx", "measured winners, for MIGRAPHX_MLIR_TUNING_DB", "migraphx.tsv", false,
     tdb_rocmlir_write_migraphx, false},
    {0},
};

const tdb_library_tools tdb_rocmlir_tools = {
    .name = "rocmlir",
    .title = "rocMLIR",
    .policies = policies,
    .options = options,
    .usual_kinds = usual_kinds,
    .formats = formats,
    .repository = "https://github.com/ROCm/rocMLIR.git",
    .tuning_paths = tuning_paths,
    .wants = wants,
    .recognises = tdb_rocmlir_recognises,
    .read = tdb_rocmlir_read,
    .check = tdb_rocmlir_check,
    .write_problem = write_problem,
    .next_step = "run `tunedb-worker --problems FILE --rocmlir-build BUILD -o results.debug` on "
                 "the GPU. Then `tunedb gen` and `tunedb export` update rocMLIR's tables, or "
                 "MIGraphX's tuning database.",
    .read_environment = read_environment,
    .describe_step = tdb_rocmlir_describe_step,
    .describe_config = tdb_rocmlir_describe_config,
    .assess = tdb_rocmlir_assess,
    .enumerate = tdb_rocmlir_enumerate,
    .owns_config = tdb_rocmlir_owns_config,
    .spell_operation = tdb_rocmlir_operation_name,
    .find_list = tdb_rocmlir_list_in_use,
    .store_list = tdb_rocmlir_store_list,
};
