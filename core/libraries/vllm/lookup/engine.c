/* vLLM's rule: how it spells a file's name, which file it takes, and its defaults on ROCm. */
#include "libraries/vllm/lookup/engine.h"

#include "libraries/triton/lookup/rule.h"

/* It has no name for 8-bit integers on both sides, and then looks for the 16-bit file. */
static const char *spell_type(const tdb_problem *problem) {
    const tdb_type weights = tdb_problem_type_b(problem);
    if (problem->operation == TDB_MOE && problem->type == TDB_I8 && weights == TDB_I8) {
        return "";
    }
    if (problem->operation == TDB_MOE && tdb_type_bits(problem->type) == 16 &&
        tdb_type_is_fp8(weights)) {
        return "fp8_w8a16";
    }
    return tdb_triton_spell_type(problem);
}

static bool has_word(tdb_text name, const char *word) {
    while (name.length > 0) {
        if (tdb_text_is(tdb_text_take(&name, '_'), word)) {
            return true;
        }
    }
    return false;
}

static void spell_device(tdb_triton_layer *layer) {
    size_t length = 0;
    bool is_in_gap = false;
    for (const char *letter = layer->device; *letter != '\0'; letter++) {
        const bool is_gap = tdb_is_blank(*letter) || *letter == '/';
        if (!is_gap || !is_in_gap) {
            layer->device[length++] = (char)(is_gap ? '_' : *letter);
        }
        is_in_gap = is_gap;
    }
    layer->device[length] = '\0';
    if (layer->is_moe && has_word(tdb_text_of(layer->device), "H200")) {
        tdb_text_copy(tdb_text_of("NVIDIA_H200"), layer->device, sizeof layer->device);
    }
}

/* Products that share a PCI id share its name. */
static const char *name_product(const char *name) {
    static const char *const names[][2] = {
        {"MI300A", "AMD_Instinct_MI300A"},
        {"MI300X", "AMD_Instinct_MI300X"},
        {"MI308X", "AMD_Instinct_MI308X"},
        {"MI325X", "AMD_Instinct_MI325X"},
        {"RX7900XTX RX7900XT RX7900GRE", "AMD_Radeon_RX7900XTX"},
        {"Radeon890M Radeon880M", "AMD_Radeon_890M"},
        {"Radeon8060S Radeon8050S", "AMD_Radeon_8060S"},
        {"RX9070XT RX9070 RX9070GRE", "AMD_Radeon_RX9070XT"},
        {"AIPROR9700", "AMD_Radeon_R9700"},
    };
    if (tdb_same(name, "AMD_Instinct_MI300X_HF")) {
        return "AMD_Instinct_MI300X_HF";
    }
    const tdb_product *product =
        tdb_product_find(tdb_text_of(strstr(name, "MI325") ? "MI325X" : name));
    for (size_t position = 0; product != NULL && position < TDB_COUNT(names); position++) {
        if (tdb_text_names(tdb_text_of(product->name), names[position][0])) {
            return names[position][1];
        }
    }
    return NULL;
}

static const tdb_keyed_table *choose_file(tdb_keyed_tables files, const tdb_query *query,
                                          tdb_answer *answer) {
    (void)query;
    if (answer != NULL && files.count > 1) {
        TDB_TRAIL_ABOUT(answer, TDB_TRITON_HIDES, tdb_keyed_info(&files.items[1])->origin);
    }
    return files.items;
}

static bool has_groups(const tdb_triton_layer *layer) {
    return (layer->block_n | layer->block_k) != 0 &&
           tdb_text_names(tdb_text_of(layer->type), "int4_w4a16 int8_w8a16");
}

static void adjust(const tdb_triton_layer *layer, tdb_answer *answer) {
    const int64_t block = layer->block_n < layer->block_k ? layer->block_n : layer->block_k;
    if (layer->is_moe && !has_groups(layer) &&
        (tdb_setting_number(answer->pick, "SPLIT_K") > 1 ||
         (block > 0 && tdb_setting_number(answer->pick, "BLOCK_SIZE_K") > block))) {
        TDB_TRAIL(answer, TDB_TRITON_LOWERED);
    }
}

static tdb_triton_config make_plain_default(const tdb_triton_layer *layer) {
    const int64_t tokens = layer->tokens;
    int64_t rows = tokens <= 512 ? 64 : 128;
    rows = tokens <= 96 ? 32 : rows;
    return (tdb_triton_config){.m = tokens <= 32 ? 16 : rows,
                               .n = tokens <= 64 ? 64 : 128,
                               .k = tokens <= 64 || tdb_same(layer->type, "fp8_w8a8") ? 128 : 64,
                               .group = tokens / layer->experts > 128 ? 16 : 1,
                               .warps = tokens <= 128 ? 4 : 8,
                               .stages = 2};
}

static tdb_triton_config make_moe_default(const tdb_triton_layer *layer, tdb_answer *answer) {
    const int64_t tokens = layer->tokens;
    if (has_groups(layer)) {
        const int64_t rows = tokens <= 40 ? 32 : 64;
        TDB_TRAIL(answer, TDB_TRITON_SET_AT_LAUNCH);
        return (tdb_triton_config){.m = tokens <= 20 ? 16 : rows, .group = 1};
    }
    if ((layer->block_n | layer->block_k) == 0 || !tdb_same(layer->type, "fp8_w8a8")) {
        return make_plain_default(layer);
    }
    return (tdb_triton_config){tokens <= 64 ? 16 : 64, layer->block_n, layer->block_k,
                               tokens <= 16 ? 1 : 32,  .warps = 4,     .stages = 2};
}

static void take_default(const tdb_triton_layer *layer, bool is_deterministic, tdb_answer *answer) {
    tdb_triton_config config = {64, layer->block_n, layer->block_k, 32, .warps = 4, .stages = 2};
    if (layer->is_moe) {
        config = is_deterministic ? (tdb_triton_config){64, 64, 32, .group = 8}
                                  : make_moe_default(layer, answer);
        config.split = 1;
    }
    tdb_triton_take_default(config, answer);
}

const tdb_engine tdb_vllm_engine = {
    .name = "vllm",
    .title = "vLLM",
    .block_separator = ",",
    .columns_of_int4 = 1,
    .spell_type = spell_type,
    .spell_device = spell_device,
    .name_product = name_product,
    .choose_file = choose_file,
    .adjust = adjust,
    .take_default = take_default,
    .deterministic_option = "VLLM_BATCH_INVARIANT",
};

static tdb_status answer_query(const void *index, const tdb_query *query, bool choose,
                               tdb_answer *answer, tdb_error *error) {
    (void)choose;
    return tdb_triton_answer(&tdb_vllm_engine, index, query, answer, error);
}

static const char *const option_names[] = {"deterministic", "VLLM_BATCH_INVARIANT", NULL};

TDB_DEFINE_LIBRARY(vllm, .operations = TDB_OPERATION_BIT(TDB_GEMM) | TDB_OPERATION_BIT(TDB_MOE),
                   .open = tdb_keyed_open, .answer = answer_query, .option_names = option_names,
                   .depends_on_options = true, .is_asked_last = true, .goes_by_name = true)
