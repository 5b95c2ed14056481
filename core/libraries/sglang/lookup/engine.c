/* SGLang's rule: how it spells a file's name, which Triton's file it takes, and its defaults on
 * ROCm. */
#include "libraries/sglang/lookup/engine.h"

#include "libraries/triton/lookup/rule.h"
#include "support/versions.h"

static const char *spell_type(const tdb_problem *problem) {
    return problem->type == TDB_I8 && tdb_problem_type_b(problem) == TDB_I8
               ? "int8_w8a8"
               : tdb_triton_spell_type(problem);
}

static void spell_device(tdb_triton_layer *layer) {
    for (char *letter = layer->device; (letter = strchr(letter, ' ')) != NULL;) {
        *letter = '_';
    }
}

/* A file that lies in no version's folder is taken for one of the installed version. */
static const tdb_keyed_table *choose_file(tdb_keyed_tables files, const tdb_query *query,
                                          tdb_answer *answer) {
    const char *installed = tdb_query_option(query, "triton");
    installed = installed != NULL ? installed : files.items->heading;
    const tdb_keyed_table *highest = files.items;
    for (const tdb_keyed_table *file = files.items; file < files.items + files.count; file++) {
        const char *version = tdb_keyed_info(file)->variant;
        if (version[0] == '\0' || tdb_same(version, installed)) {
            return file;
        }
        highest =
            tdb_compare_versions(&version, &tdb_keyed_info(highest)->variant) > 0 ? file : highest;
    }
    if (answer != NULL) {
        answer->borrowed = installed[0] != '\0';
        TDB_TRAIL_ABOUT(answer,
                        answer->borrowed ? TDB_TRITON_OTHER_VERSION : TDB_TRITON_ASSUMED_VERSION,
                        tdb_keyed_info(highest)->variant);
    }
    return highest;
}

static void adjust(const tdb_triton_layer *layer, tdb_answer *answer) {
    const int64_t depth = tdb_setting_number(answer->pick, "BLOCK_SIZE_K");
    if (!layer->is_moe && tdb_same(layer->type, "fp8_w8a8") && depth >= 0 &&
        depth < layer->block_k) {
        TDB_TRAIL(answer, TDB_TRITON_RAISED);
        tdb_change_pick(answer, "BLOCK_SIZE_K", layer->block_k);
    }
}

static tdb_triton_config make_moe_default(const tdb_triton_layer *layer) {
    const bool has_few_tokens = layer->tokens <= layer->experts;
    if (!tdb_same(layer->type, "fp8_w8a8")) {
        return has_few_tokens ? (tdb_triton_config){16, 32, 64, .group = 1}
                              : (tdb_triton_config){64, 64, 32, .group = 8};
    }
    if ((layer->block_n | layer->block_k) != 0) {
        return (tdb_triton_config){64, layer->block_n, layer->block_k, 32, .warps = 4, .stages = 2};
    }
    return has_few_tokens ? (tdb_triton_config){64, 128, 128, 1, .warps = 4, .stages = 2}
                          : (tdb_triton_config){128, 256, 128, 32, .warps = 8, .stages = 2};
}

static void take_default(const tdb_triton_layer *layer, bool is_deterministic, tdb_answer *answer) {
    tdb_triton_config config = {64, layer->block_n, layer->block_k, 32, .warps = 4, .stages = 3};
    if (layer->is_moe) {
        config = is_deterministic ? (tdb_triton_config){64, 64, 32, .group = 8}
                                  : make_moe_default(layer);
    }
    tdb_triton_take_default(config, answer);
}

const tdb_engine tdb_sglang_engine = {
    .name = "sglang",
    .title = "SGLang",
    .block_separator = ", ",
    .has_layer_kinds = true,
    .columns_of_int4 = 2,
    .spell_type = spell_type,
    .spell_device = spell_device,
    .choose_file = choose_file,
    .adjust = adjust,
    .take_default = take_default,
};

static tdb_status answer_query(const void *index, const tdb_query *query, bool choose,
                               tdb_answer *answer, tdb_error *error) {
    (void)choose;
    const char *version = tdb_query_option(query, "triton");
    if (version != NULL && !tdb_is_digit(version[0])) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "--triton takes a version such as 3.4.0, not '%s'",
                        version);
    }
    return tdb_triton_answer(&tdb_sglang_engine, index, query, answer, error);
}

static const char *const option_names[] = {"deterministic", "triton", NULL};

TDB_DEFINE_LIBRARY(sglang, .operations = TDB_OPERATION_BIT(TDB_GEMM) | TDB_OPERATION_BIT(TDB_MOE),
                   .open = tdb_keyed_open, .answer = answer_query, .option_names = option_names,
                   .depends_on_options = true, .is_asked_last = true, .goes_by_name = true)
