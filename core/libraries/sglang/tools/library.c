/* The tools of SGLang: where its files are, its options, its own defects, and its tuners. */
#include <inttypes.h>

#include "libraries/keyed/lookup/answering.h"
#include "libraries/sglang/lookup/engine.h"
#include "libraries/triton/tools/engine.h"
#include "support/versions.h"

TDB_DEFINE_ENGINE_TOOLS(sglang, tdb_sglang_engine, NULL)

static void find_shallow_tile(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                              tdb_buffer *message) {
    (void)tables;
    tdb_triton_layer layer;
    const int64_t depth = tdb_setting_number(tdb_keyed_config(row), "BLOCK_SIZE_K");
    if (tdb_triton_read_name(tdb_text_of(tdb_keyed_info(row->table)->name), &layer) &&
        !layer.is_moe && tdb_same(layer.type, "fp8_w8a8") && depth >= 0 && depth < layer.block_k) {
        tdb_buffer_format(message,
                          "BLOCK_SIZE_K is %" PRId64 ", and the loader raises it to %" PRId64,
                          depth, layer.block_k);
    }
}

static const tdb_row_check checks[] = {
    {{"shallow-tile", TDB_SEVERITY_WARNING, "What runs was never timed. Tune the layer again.",
      true},
     find_shallow_tile},
    {{0}, NULL},
};

static const tdb_finding_kind old_triton = {
    "old-triton", TDB_SEVERITY_NOTE,
    "Later versions borrow these files, though their best configs may differ.", true};

/* The first table of the highest version, among those of one device or with NULL of all. */
static const tdb_table_info *find_newest(const tdb_keyed_tables *tables, const char *device) {
    const tdb_table_info *newest = NULL;
    for (size_t position = 0; position < tables->count; position++) {
        const tdb_table_info *table = tdb_keyed_info(&tables->items[position]);
        if ((device == NULL || tdb_same(table->product, device)) &&
            (newest == NULL || tdb_compare_versions(&table->variant, &newest->variant) > 0)) {
            newest = table;
        }
    }
    return newest;
}

static void check_versions(const tdb_keyed_tables *tables, tdb_findings *findings) {
    const tdb_table_info *newest = find_newest(tables, NULL);
    for (size_t position = 0; position < tables->count; position++) {
        const tdb_table_info *table = tdb_keyed_info(&tables->items[position]);
        if (table->variant[0] != '\0' && strstr(table->product, "AMD") != NULL &&
            !tdb_same(table->variant, newest->variant) &&
            find_newest(tables, table->product) == table) {
            tdb_findings_add(findings, &old_triton, tdb_findings_turn_to(findings, table), 0,
                             "no MoE file for %s is from after Triton %s, and others are from %s",
                             table->product, table->variant, newest->variant);
        }
    }
}

static tdb_status check(const void *index, tdb_findings *findings, tdb_error *error) {
    check_versions(index, findings);
    TDB_TRY(tdb_check_rows(&words, index, checks, findings, error));
    return tdb_triton_check(&tdb_sglang_engine, index, findings, error);
}

static void write_untuned(const tdb_query *query, const tdb_answer *answer,
                          tdb_tuner_input *input) {
    tdb_triton_layer layer;
    if (!tdb_triton_start_untuned(&tdb_sglang_engine, query, answer, &layer, input)) {
        return;
    }
    if (layer.is_moe) {
        tdb_buffer_format(&input->line,
                          "python benchmark/kernels/fused_moe_triton/tuning_fused_moe_triton.py "
                          "--model \"$MODEL\" --tp-size \"$TP\"%s%s --tune",
                          strstr(layer.type, "_w") != NULL ? " --dtype " : "",
                          strstr(layer.type, "_w") != NULL ? layer.type : "");
    } else {
        tdb_buffer_format(
            &input->line,
            "python benchmark/kernels/quantization/tuning_block_wise_kernel.py --N %" PRId64
            " --K %" PRId64 " --save-path tuned",
            layer.n, layer.k);
    }
    tdb_buffer_add_string(&input->next_step,
                          "run `MODEL=your/model TP=8 sh FILE` in its checkout, on the GPU. Then "
                          "copy a MoE's file to "
                          "the folder of your Triton's version among its configs, and a GEMM's to "
                          "layers/quantization/configs.");
}

static const tdb_place places[] = {
    {.role = "",
     .variable = "SGLANG_MOE_CONFIG_DIR",
     .below_variable = "configs",
     .in_packages = "sglang/srt/layers/moe/moe_runner/triton_utils/configs "
                    "sglang/srt/layers/moe/fused_moe_triton/configs",
     .version_of = "triton pytorch_triton_rocm triton_rocm pytorch_triton"},
    {.role = "", .in_packages = "sglang/srt/layers/quantization/configs"},
    {0},
};

static const char *const tuning_paths[] = {"/python/sglang/srt/layers/**/configs/**/*.json", NULL};
static const tdb_repository repositories[] = {
    {"sglang", "https://github.com/sgl-project/sglang.git", tuning_paths, .is_apart = true}, {0}};

static const tdb_policy_info policies[] = {
    {"sglang",
     .help = "the file of this layer, GPU name and Triton, and its nearest count of tokens"},
    {0}};

static const tdb_option options[] = {
    {"triton", "VERSION", "as triton.__version__ has it; by default the installed or the highest",
     NULL},
    {"deterministic", NULL, "as under --enable-deterministic-inference, no MoE file is read", NULL},
    {0},
};

static const tdb_export_format formats[] = {
    {"sglang", "a folder for SGLANG_MOE_CONFIG_DIR; files of one name are merged", "sglang/",
     .write = write_files, .merges = true}};

const tdb_library_tools tdb_sglang_tools = {
    .name = "sglang",
    .title = "SGLang",
    .policies = policies,
    .options = options,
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
