/* The tools of vLLM: where its files are, its options, and its tuners. */
#include "libraries/triton/tools/engine.h"
#include "libraries/vllm/lookup/engine.h"

TDB_DEFINE_ENGINE_TOOLS(vllm, tdb_vllm_engine, "triton_version")

static tdb_status check(const void *index, tdb_findings *findings, tdb_error *error) {
    return tdb_triton_check(&tdb_vllm_engine, index, findings, error);
}

/* Its tuner of GEMMs takes no sizes, but has DeepSeek V3's. */
static void write_untuned(const tdb_query *query, const tdb_answer *answer,
                          tdb_tuner_input *input) {
    tdb_triton_layer layer;
    if (!tdb_triton_start_untuned(&tdb_vllm_engine, query, answer, &layer, input)) {
        return;
    }
    if (layer.is_moe) {
        tdb_buffer_format(&input->line,
                          "python benchmarks/kernels/benchmark_moe.py --model \"$MODEL\" --tp-size "
                          "\"$TP\"%s%s --tune --save-dir tuned",
                          strstr(layer.type, "_w") != NULL ? " --dtype " : "",
                          strstr(layer.type, "_w") != NULL ? layer.type : "");
    } else {
        tdb_buffer_add_string(&input->line, "python benchmarks/kernels/benchmark_w8a8_block_fp8.py "
                                            "--tp-size \"$TP\" --save-path tuned");
    }
    tdb_buffer_add_string(
        &input->next_step,
        "run `MODEL=your/model TP=8 sh FILE` in its checkout, on the GPU. Its tuners take a model, "
        "and no sizes; that of GEMMs has a list of its own. Then name the folder tuned in "
        "VLLM_TUNED_CONFIG_FOLDER, and copy any GEMM's file to layers/quantization/utils/configs.");
}

static const tdb_place places[] = {
    {.role = TDB_TRITON_USER_ROLE, .variable = "VLLM_TUNED_CONFIG_FOLDER"},
    {.role = "", .in_packages = "vllm/model_executor/layers/fused_moe/configs"},
    {.role = "", .in_packages = "vllm/model_executor/layers/quantization/utils/configs"},
    {0},
};

static const char *const tuning_paths[] = {"/vllm/model_executor/layers/**/configs/*.json", NULL};
static const tdb_repository repositories[] = {
    {"vllm", "https://github.com/vllm-project/vllm.git", tuning_paths, .is_apart = true}, {0}};

static const tdb_policy_info policies[] = {
    {"vllm", .help = "the file of this layer and GPU name, and its nearest count of tokens"}, {0}};

static const tdb_option options[] = {
    {"deterministic", NULL, "as under VLLM_BATCH_INVARIANT=1, no MoE file is read", NULL}, {0}};

static const tdb_option_variable variables[] = {{"VLLM_BATCH_INVARIANT", "VLLM_BATCH_INVARIANT"},
                                                {0}};

static const tdb_export_format formats[] = {
    {"vllm", "a folder for VLLM_TUNED_CONFIG_FOLDER; files of one name are merged", "vllm/",
     .write = write_files, .merges = true}};

const tdb_library_tools tdb_vllm_tools = {
    .name = "vllm",
    .title = "vLLM",
    .policies = policies,
    .options = options,
    .variables = variables,
    .reading = {.claims = claims,
                .read = read_file,
                .wants = tdb_triton_wants,
                .check = check,
                .repositories = repositories,
                .places = places},
    .explaining = TDB_ENGINE_EXPLAINING,
    .coverage = TDB_KEYED_COVERAGE(tdb_triton_list_columns),
    .tuning = {.write_untuned = write_untuned},
    .export = {formats, TDB_COUNT(formats)},
};
