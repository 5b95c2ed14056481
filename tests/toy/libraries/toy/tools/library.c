/* The toy library's files, words and options. A file is "toy ARCH" and then its configs. */
#include <inttypes.h>

#include "libraries/library_tools.h"
#include "libraries/sentence.h"
#include "libraries/toy/lookup/steps.h"

extern const tdb_dialect tdb_toy_dialect;

static bool recognises(tdb_text contents) {
    return tdb_text_starts_with(contents, "toy gfx");
}

static tdb_status read_file(const tdb_source_file *file) {
    tdb_text rest = tdb_text_from(file->contents, strlen("toy"));
    char arch[32];
    tdb_text_copy(tdb_text_take_word(&rest), arch, sizeof arch);
    tdb_buffer configs = {0};
    for (tdb_text word = tdb_text_take_word(&rest); word.length > 0;
         word = tdb_text_take_word(&rest)) {
        tdb_buffer_add(&configs, &word, sizeof word);
    }
    const tdb_table_draft draft = {
        .info = {.library = "toy",
                 .name = arch,
                 .arch = arch,
                 .operation = "gemm",
                 .type = "f16",
                 .origin = file->origin,
                 .config_count = (uint32_t)TDB_ITEM_COUNT(tdb_text, configs)},
        .configs = TDB_ITEMS(tdb_text, configs),
    };
    tdb_status status = tdb_buffer_status(&configs, file->error);
    status = status == TDB_OK ? tdb_builder_add(file->builder, &draft, file->error) : status;
    tdb_buffer_free(&configs);
    return status;
}

static void describe_divisor(const tdb_step *step, tdb_buffer *text) {
    const tdb_divides_step divides = TDB_STEP_DETAILS(tdb_divides_step, step);
    tdb_buffer_format(text, "%" PRId64 " is the first tile that divides %" PRId64 ".", divides.tile,
                      divides.m);
}

static const char *describe_step(const tdb_step *step, tdb_buffer *text) {
    static const tdb_step_wording wordings[TDB_TOY_STEP_COUNT] = {
        [TDB_TOY_NO_TABLE] = {"abort", "{} has no table.", NULL},
        [TDB_TOY_NO_TILE] = {"abort", "No tile of {} divides M.", NULL},
        [TDB_TOY_DIVIDES] = {"pick", NULL, describe_divisor},
    };
    return tdb_word_step(&wordings[step->code], step, text);
}

static const tdb_policy_info policies[] = {
    {"divisor", "the first tile that divides M", .dialect = &tdb_toy_dialect},
    {0},
};

static const tdb_option options[] = {{"largest-tile", "N", "pass over larger tiles", NULL}, {0}};
static const tdb_option_variable variables[] = {{"TOY_LARGEST_TILE", "largest-tile"}, {0}};

const tdb_library_tools tdb_toy_tools = {
    .name = "toy",
    .title = "Toy",
    .policies = policies,
    .reading = {.recognises = recognises, .read = read_file},
    .explaining = {.describe_step = describe_step},
    .options = options,
    .variables = variables,
};
