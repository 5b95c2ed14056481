/* The tools of AITER: where its files are, its options, and the words of its answers. */
#include <inttypes.h>
#include <stdio.h>

#include "libraries/aiter/lookup/steps.h"
#include "libraries/aiter/tools/reader.h"
#include "libraries/aiter/tools/rows.h"
#include "libraries/aiter/tools/writer.h"
#include "libraries/keyed/tools/wording.h"
#include "libraries/library_tools.h"

static void describe_question(const tdb_step *step, tdb_buffer *text) {
    const tdb_aiter_question asked = TDB_STEP_DETAILS(tdb_aiter_question, step);
    tdb_aiter_key key;
    tdb_aiter_make_key(asked.family, asked.problem, asked.device, &key, NULL);
    tdb_buffer_format(text, "The family %s looks for gfx=%s cu_num=%" PRIu32,
                      tdb_aiter_family_name(asked.family), asked.arch, asked.cus);
    for (tdb_aiter_column column = 0; column < TDB_AITER_COLUMN_COUNT; column++) {
        if (tdb_aiter_has_column(asked.family, column)) {
            tdb_buffer_format(text, " %s=", tdb_aiter_column_name(column));
            tdb_aiter_write_value(&key, column, text);
        }
    }
    tdb_buffer_add_letter(text, '.');
}

static void describe_assumed_cus(const tdb_step *step, tdb_buffer *text) {
    tdb_buffer_format(text,
                      "A row must have the GPU's own CU count, which is taken as %" PRIu32
                      ". --cus or --gpu gives it.",
                      TDB_STEP_DETAILS(tdb_aiter_question, step).cus);
}

static void describe_tries(const tdb_step *step, tdb_buffer *text) {
    const tdb_aiter_tries tries = TDB_STEP_DETAILS(tdb_aiter_tries, step);
    tdb_buffer_add_string(text, "No row has that key");
    for (size_t position = 1; position < tries.count; position++) {
        tdb_buffer_format(text, "%s%" PRId64, position == 1 ? ", nor the size " : " or ",
                          tries.sizes[position]);
    }
    tdb_buffer_add_letter(text, '.');
}

// clang-format off
static const tdb_step_wording wordings[TDB_AITER_STEP_COUNT] = {
    [TDB_AITER_ASKS] = {"key", NULL, describe_question},
    [TDB_AITER_ASSUMED_CUS] = {"assumption", NULL, describe_assumed_cus},
    [TDB_AITER_BY_VARIABLE] = {"device", "{} is set, and AITER believes it over the GPU.", NULL},
    [TDB_AITER_IGNORES_TRANSPOSES] = {"assumption",
        "AITER's weights are always N by K, so the problem is taken as one with transB.", NULL},
    [TDB_AITER_REPLACED] = {"table",
        "The family's variable names {}, so AITER's own files for it are not read.", NULL},
    [TDB_AITER_HAS_NO_TABLE] = {"default",
        "On this arch the family reads no table, and runs a Triton kernel.", NULL},
    [TDB_AITER_HAS_NO_KERNEL] = {"abort", "The family has no kernel for this arch.", NULL},
    [TDB_AITER_BYPASSED] = {"table", "AITER_BYPASS_TUNE_CONFIG is set, so no row is read.", NULL},
    [TDB_AITER_EXACT] = {"row", "{place} has that key.", NULL},
    [TDB_AITER_PADDED] = {"row", "{word}={asked} is rounded to {size}, which {place} has.", NULL},
    [TDB_AITER_REPEATED] = {"defect",
        "{place} has the same key and is no faster. AITER stops with an error at that.", NULL},
    [TDB_AITER_NEEDS_FLYDSL] = {"assumption",
        "The row needs FlyDSL, which is taken to be installed. --no-flydsl says otherwise.", NULL},
    [TDB_AITER_LACKS_FLYDSL] = {"rejected", "{place} needs FlyDSL, and is passed over.", NULL},
    [TDB_AITER_NEEDS_SHUFFLING] = {"assumption",
        "AITER takes a row with an opus kernel only for shuffled weights, which is assumed.", NULL},
    [TDB_AITER_OTHER_ACTIVATION] = {"defect",
        "The row was tuned for another activation, which the lookup ignores since May 2026. "
        "Whether its kernels then compute the right one is not confirmed.", NULL},
    [TDB_AITER_MISSES] = {"miss", NULL, describe_tries},
    [TDB_AITER_COMPILED] = {"compiled",
        "The log names that row, but it gives only splitK. The kernel comes from a compiled copy "
        "of the table, which ignores the type and rounds in its own way: {place}, for M={size}.",
        NULL},
    [TDB_AITER_COMPILED_UNLOGGED] = {"compiled",
        "The log says so, but the kernel comes from a compiled copy of the table, which ignores "
        "the type and rounds in its own way: {place}, for M={size}.", NULL},
    [TDB_AITER_NOT_COMPILED] = {"compiled",
        "The log names that row, but it gives only splitK. The kernel comes from a compiled copy "
        "of the table, which rounds in its own way and finds no row.", NULL},
    [TDB_AITER_NEAR_SIZE] = {"near",
        "The nearest row for this shape is {place}, with {word}={size}.", NULL},
    [TDB_AITER_NEAR_DEVICE] = {"near",
        "This shape has rows only for other GPUs, such as {place} for {device}. AITER borrows none.",
        NULL},
    [TDB_AITER_DEFAULT] = {"default", "The family's formula chooses by the sizes.", NULL},
    [TDB_AITER_DEFAULT_OF_16_ROWS] = {"default",
        "The family's default has a tile of 16 rows, whatever M is.", NULL},
    [TDB_AITER_DEFAULT_BY_TORCH] = {"default",
        "PyTorch gets the product, so TunableOp or a BLAS library chooses its kernel.", NULL},
    [TDB_AITER_DEFAULT_OF_MOE] = {"default",
        "A formula chooses the stages, block_m and ksplit. Later code may adjust them.", NULL},
    [TDB_AITER_NO_DEFAULT] = {"abort", "The family has no default for such a problem.", NULL},
    [TDB_AITER_HEURISTIC] = {"undetermined",
        "A heuristic of the library decides, which tunedb does not model.", NULL},
};
// clang-format on

static const char *describe_step(const tdb_step *step, tdb_buffer *text) {
    return tdb_word_keyed_step(&wordings[step->code], step, text);
}

static void describe_answer(const tdb_answer *answer, tdb_buffer *text) {
    if (answer->table != NULL) {
        tdb_describe_row_answer("AITER", answer, text);
    } else if (answer->match == TDB_MATCH_NONE) {
        tdb_buffer_add_string(text, "AITER has no kernel for this problem, and would fail.");
    } else {
        tdb_buffer_format(text, "AITER has no row for this problem, and would run %s.",
                          answer->match == TDB_MATCH_DEFAULT ? "its default"
                                                             : "what its heuristic chooses");
    }
}

/* The name of a CK kernel has its threads and its tile, as in 256x16x64x256. */
static tdb_tiling find_tiling(tdb_text name) {
    while (name.length > 0) {
        tdb_text part = tdb_text_take(&name, '_');
        int64_t sizes[4];
        size_t count = 0;
        while (count < TDB_COUNT(sizes) &&
               tdb_text_to_integer(tdb_text_take(&part, 'x'), &sizes[count]) &&
               tdb_is_tile_size(sizes[count])) {
            count++;
        }
        if (count == TDB_COUNT(sizes) && part.length == 0) {
            return (tdb_tiling){sizes[1], sizes[2], sizes[3], .split = 1};
        }
    }
    return (tdb_tiling){0};
}

static void describe_config(const tdb_query *query, const char *config, tdb_config_view *view) {
    (void)query;
    const tdb_text settings = tdb_text_of(config);
    const tdb_text back_end = tdb_find_setting(settings, tdb_text_of("libtype"));
    const tdb_text kernel = tdb_find_setting(settings, tdb_text_of("kernelName"));
    tdb_view_settings(settings, tdb_text_of(""), view);
    view->tiling = tdb_text_is(back_end, "ck") ? find_tiling(kernel) : (tdb_tiling){0};
    const tdb_tiling tile = view->tiling;
    if (tile.m > 0) {
        snprintf(view->label, sizeof view->label,
                 "ck %" PRId64 "x%" PRId64 "x%" PRId64 " splitK %" PRId64, tile.m, tile.n, tile.k,
                 tdb_setting_number(config, "splitK"));
    } else if (strstr(config, ",kernelName1=") != NULL) {
        snprintf(view->label, sizeof view->label, "%.*s",
                 (int)tdb_text_find(settings, ",kernelName1="), config);
    }
}

TDB_DEFINE_KEYED_COVERAGE(tdb_aiter_words)

static const char *const tuning_paths[] = {"/aiter/configs/**/*.csv", NULL};
static const tdb_repository repositories[] = {
    {"aiter", "https://github.com/ROCm/aiter.git", tuning_paths, .is_apart = true}, {0}};

static const tdb_policy_info policies[] = {
    {"aiter", .help = "the row of this arch and CU count, for M or a padded M"}, {0}};

static const tdb_option options[] = {
    {"family", "NAME", "such as a8w8_blockscale; by default the problem's types and options tell",
     NULL},
    {"no-flydsl", NULL, "FlyDSL is not installed, so its rows are passed over", NULL},
    {0},
};

static const tdb_option_variable variables[] = {
    {"GPU_ARCHS", "GPU_ARCHS"},
    {"CU_NUM", "CU_NUM"},
    {"AITER_KSPLIT", "AITER_KSPLIT"},
    {"AITER_BYPASS_TUNE_CONFIG", "AITER_BYPASS_TUNE_CONFIG"},
    {0},
};

static const tdb_export_format formats[] = {
    {"aiter", "a folder with one CSV file for each family, merged by the least time", "aiter/",
     .write = tdb_aiter_export, .merges = true}};

const tdb_library_tools tdb_aiter_tools = {
    .name = "aiter",
    .title = "AITER",
    .policies = policies,
    .options = options,
    .variables = variables,
    .reading = {.claims = tdb_aiter_claims,
                .read = tdb_aiter_read,
                .wants = tdb_aiter_wants,
                .check = tdb_aiter_check,
                .repositories = repositories,
                .places = tdb_aiter_places},
    .explaining = {.describe_step = describe_step,
                   .describe_config = describe_config,
                   .describe_answer = describe_answer,
                   .variant_name = "family",
                   .has_one_candidate = true},
    .coverage = TDB_KEYED_COVERAGE(tdb_aiter_list_columns),
    .tuning = {.write_untuned = tdb_aiter_write_untuned},
    .export = {formats, TDB_COUNT(formats)},
};
