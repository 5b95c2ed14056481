/* Puts the engines' steps, configs and answers into words. */
#include "libraries/keyed/tools/wording.h"

#include "libraries/triton/lookup/rule.h"
#include "libraries/triton/tools/engine.h"

static tdb_triton_layer layer_of(const tdb_triton_question *asked) {
    tdb_triton_layer layer;
    tdb_triton_make_layer(asked->engine, asked->problem, &layer);
    tdb_triton_name_device(asked->engine, asked->device, &layer);
    layer.is_down = false;
    return layer;
}

static void describe_question(const tdb_step *step, tdb_buffer *text) {
    const tdb_triton_question asked = TDB_STEP_DETAILS(tdb_triton_question, step);
    const tdb_triton_layer layer = layer_of(&asked);
    char name[TDB_TRITON_NAME_SIZE];
    tdb_triton_name_file(asked.engine, &layer, name);
    tdb_buffer_format(text, "%s looks for the file %s.", asked.engine->title, name);
}

static void describe_guess(const tdb_step *step, tdb_buffer *text) {
    const tdb_triton_question asked = TDB_STEP_DETAILS(tdb_triton_question, step);
    tdb_buffer_format(text,
                      "The GPU's name depends on its driver, and is taken as %s. --gpu takes the "
                      "name that the engine's log has.",
                      layer_of(&asked).device);
}

// clang-format off
static const tdb_step_wording wordings[TDB_TRITON_STEP_COUNT] = {
    [TDB_TRITON_ASKS] = {"key", NULL, describe_question},
    [TDB_TRITON_GUESSED_NAME] = {"assumption", NULL, describe_guess},
    [TDB_TRITON_OTHER_NAME] = {"assumption",
        "The GPU's name is taken as given. On ROCm, the engine calls this GPU {}, by its PCI id.", NULL},
    [TDB_TRITON_ASSUMED_BLOCKS] = {"assumption",
        "The GEMM is taken to have scales for blocks of 128 by 128, as no other has a file.", NULL},
    [TDB_TRITON_HAS_NO_FILES] = {"undetermined",
        "The engine's files are only for MoE layers and for 8-bit GEMMs with block scales, of the "
        "usual types. Another library runs this problem.", NULL},
    [TDB_TRITON_DETERMINISTIC] = {"default",
        "In its deterministic mode the engine reads no file, and has one config for all sizes.", NULL},
    [TDB_TRITON_HIDES] = {"table", "The first file of that name counts, and hides {}.", NULL},
    [TDB_TRITON_OTHER_VERSION] = {"table",
        "The installed Triton has no such file, so that of the highest version with one is taken: {}.", NULL},
    [TDB_TRITON_ASSUMED_VERSION] = {"assumption",
        "Triton's version is not known, so the file of the highest one is taken: {}. --triton gives it.", NULL},
    [TDB_TRITON_EXACT] = {"row", "{place} is its entry for M={size}.", NULL},
    [TDB_TRITON_NEAREST] = {"row", "Its entry nearest to M={asked} is the one for {size}, at {place}.", NULL},
    [TDB_TRITON_EMPTY] = {"miss", "{} has no entry.", NULL},
    [TDB_TRITON_FATAL] = {"abort", "{} has a key that is no count of tokens, so loading it fails.", NULL},
    [TDB_TRITON_NO_FILE] = {"miss", "No file has that name, and no other size or GPU is tried.", NULL},
    [TDB_TRITON_NEAR_FILE] = {"near", "This shape has a file under another name: {file}.", NULL},
    [TDB_TRITON_DOWN] = {"down", "The second product has its own entry for M={size}, at {place}.", NULL},
    [TDB_TRITON_NO_DOWN] = {"down", "No _down file has an entry, so the second product runs this config too.", NULL},
    [TDB_TRITON_DOWN_DIFFERS] = {"abort", "The two configs differ in BLOCK_SIZE_M, which is fatal.", NULL},
    [TDB_TRITON_RAISED] = {"adjusted", "The loader raises BLOCK_SIZE_K to the block of the scales.", NULL},
    [TDB_TRITON_LOWERED] = {"adjusted",
        "At launch SPLIT_K becomes 1, and BLOCK_SIZE_K at most the block of the scales.", NULL},
    [TDB_TRITON_SET_AT_LAUNCH] = {"adjusted",
        "At launch BLOCK_SIZE_N and BLOCK_SIZE_K become 32 and 64 for one token, and else 64 and 32.", NULL},
    [TDB_TRITON_DEFAULT] = {"default", "The default is that of ROCm in 2026, and changes between releases.", NULL},
};
// clang-format on

const char *tdb_triton_describe_step(const tdb_step *step, tdb_buffer *text) {
    return tdb_word_keyed_step(&wordings[step->code], step, text);
}

void tdb_triton_describe_config(const tdb_query *query, const char *config, tdb_config_view *view) {
    (void)query;
    const tdb_tiling tile = {tdb_setting_number(config, "BLOCK_SIZE_M"),
                             tdb_setting_number(config, "BLOCK_SIZE_N"),
                             tdb_setting_number(config, "BLOCK_SIZE_K"), .split = 1};
    tdb_view_settings(tdb_text_of(config), tdb_text_of(""), view);
    if (tdb_is_tile_size(tile.m) && tdb_is_tile_size(tile.n) && tdb_is_tile_size(tile.k)) {
        view->tiling = tile;
    }
}

void tdb_triton_describe_answer(const tdb_engine *engine, const tdb_answer *answer,
                                tdb_buffer *text) {
    if (answer->match == TDB_MATCH_NONE) {
        tdb_buffer_format(text, "%s would fail at this layer's file.", engine->title);
    } else if (answer->table != NULL) {
        tdb_describe_row_answer(engine->title, answer, text);
    } else if (answer->match == TDB_MATCH_DEFAULT) {
        tdb_buffer_format(text, "%s has no entry for this layer, and would run its default.",
                          engine->title);
    } else {
        tdb_buffer_format(text, "%s keeps no configs for such a problem.", engine->title);
    }
}
