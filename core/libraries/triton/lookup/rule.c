/* Finds a layer's file and entry, and says which file a miss came near to. */
#include "libraries/triton/lookup/rule.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    const tdb_engine *engine;
    const tdb_keyed_tables *tables;
    const tdb_query *query;
    tdb_answer *answer;
    tdb_triton_layer layer;
} asker;

/* The settings are in the byte order of their names, like those of a row. */
void tdb_triton_take_default(tdb_triton_config config, tdb_answer *answer) {
    const struct {
        const char *name;
        int64_t value;
    } settings[] = {{"BLOCK_SIZE_K", config.k}, {"BLOCK_SIZE_M", config.m},
                    {"BLOCK_SIZE_N", config.n}, {"GROUP_SIZE_M", config.group},
                    {"SPLIT_K", config.split},  {"num_stages", config.stages},
                    {"num_warps", config.warps}};
    size_t length = 0;
    for (size_t position = 0; position < TDB_COUNT(settings); position++) {
        if (settings[position].value != 0) {
            length += (size_t)snprintf(answer->pick + length, sizeof answer->pick - length,
                                       "%s%s=%" PRId64, length > 0 ? "," : "",
                                       settings[position].name, settings[position].value);
        }
    }
    answer->match = TDB_MATCH_DEFAULT;
    answer->borrowed = false;
}

static void name_device(asker *state) {
    const tdb_engine *engine = state->engine;
    const tdb_query *query = state->query;
    const tdb_name_source source = tdb_triton_name_device(engine, query->device, &state->layer);
    const char *own = engine->name_product != NULL && source == TDB_NAME_IS_GIVEN
                          ? engine->name_product(state->layer.device)
                          : NULL;
    if (source == TDB_NAME_IS_GUESSED) {
        TDB_TRAIL_WITH(state->answer, TDB_TRITON_GUESSED_NAME, tdb_triton_question, engine,
                       query->problem, query->device);
    }
    if (own != NULL && !tdb_same(own, state->layer.device)) {
        TDB_TRAIL_ABOUT(state->answer, TDB_TRITON_OTHER_NAME, own);
    }
}

static const tdb_keyed_table *find_file(const asker *state, const tdb_triton_layer *layer,
                                        tdb_answer *answer) {
    char name[TDB_TRITON_NAME_SIZE];
    tdb_triton_name_file(state->engine, layer, name);
    const tdb_keyed_tables files = tdb_keyed_named(*state->tables, name);
    return files.count > 0 ? state->engine->choose_file(files, state->query, answer) : NULL;
}

/* The device's own name in another spelling is nearest, then one of its arch, then one of AMD's. */
static int nearness(const asker *state, const tdb_table_info *table) {
    const tdb_product *own = tdb_product_find(tdb_text_of(state->layer.device));
    return 8 * tdb_same(table->product, state->layer.device) +
           4 * (own != NULL && tdb_product_find(tdb_text_of(table->product)) == own) +
           2 * tdb_same(table->arch, state->query->device->arch) +
           (strstr(table->product, "NVIDIA") == NULL);
}

static void trail_near_miss(const asker *state) {
    const uint64_t stem = tdb_triton_stem(&state->layer);
    tdb_keyed_row best = {0};
    for (size_t position = 0; position < state->tables->count; position++) {
        const tdb_keyed_row row = tdb_keyed_nearest(&state->tables->items[position], stem, 0);
        if (row.table != NULL &&
            (best.table == NULL || nearness(state, tdb_keyed_info(row.table)) >
                                       nearness(state, tdb_keyed_info(best.table)))) {
            best = row;
        }
    }
    if (best.table != NULL) {
        tdb_trail_row(state->answer, TDB_TRITON_NEAR_FILE, &best, 0, NULL);
    }
}

static tdb_keyed_row find_entry(const tdb_keyed_table *file, const tdb_triton_layer *layer) {
    return file != NULL ? tdb_keyed_nearest(file, tdb_triton_stem(layer), layer->tokens)
                        : (tdb_keyed_row){0};
}

static void take_entry(const asker *state, const tdb_keyed_row *row) {
    const tdb_triton_layer *layer = &state->layer;
    tdb_answer *answer = state->answer;
    const bool is_exact = row->size == layer->tokens;
    tdb_trail_row(answer, is_exact ? TDB_TRITON_EXACT : TDB_TRITON_NEAREST, row, layer->tokens,
                  NULL);
    tdb_answer_from_row(answer, row, is_exact ? TDB_MATCH_EXACT : TDB_MATCH_NEAREST);
    if (!layer->is_moe) {
        answer->row.m = row->size;
        answer->row.n = layer->n;
        answer->row.k = layer->k;
        answer->row.g = 1;
    }
    state->engine->adjust(layer, answer);
}

static void answer_first_product(const asker *state) {
    tdb_answer *answer = state->answer;
    const tdb_keyed_table *file = find_file(state, &state->layer, answer);
    const tdb_keyed_row row = find_entry(file, &state->layer);
    if (file != NULL && (file->flags & TDB_TRITON_IS_FATAL) != 0) {
        TDB_TRAIL_ABOUT(answer, TDB_TRITON_FATAL, tdb_keyed_info(file)->origin);
        return;
    }
    if (row.table != NULL) {
        take_entry(state, &row);
        return;
    }
    TDB_TRAIL_ABOUT(answer, file != NULL ? TDB_TRITON_EMPTY : TDB_TRITON_NO_FILE,
                    file != NULL ? tdb_keyed_info(file)->origin : NULL);
    if (file == NULL && tdb_has_trail(answer)) {
        trail_near_miss(state);
    }
    TDB_TRAIL(answer, TDB_TRITON_DEFAULT);
    state->engine->take_default(&state->layer, false, answer);
}

/* The second product has a file of its own, or else the first one's config. */
static void answer_second_product(asker *state, bool is_asked) {
    tdb_answer *answer = state->answer;
    state->layer.is_down = true;
    const tdb_keyed_row row = find_entry(find_file(state, &state->layer, NULL), &state->layer);
    if (row.table == NULL) {
        if (is_asked) {
            TDB_TRAIL(answer, TDB_TRITON_NO_DOWN);
        }
        return;
    }
    tdb_trail_row(answer, TDB_TRITON_DOWN, &row, state->layer.tokens, NULL);
    if (tdb_setting_number(tdb_keyed_config(&row), "BLOCK_SIZE_M") !=
        tdb_setting_number(answer->pick, "BLOCK_SIZE_M")) {
        TDB_TRAIL(answer, TDB_TRITON_DOWN_DIFFERS);
        answer->match = TDB_MATCH_NONE;
        answer->pick[0] = '\0';
        answer->pick_index = answer->row.index = -1;
        answer->candidate_count = 0;
    } else if (is_asked) {
        answer->borrowed = false;
        find_file(state, &state->layer, answer);
        take_entry(state, &row);
    }
}

static bool is_deterministic(const asker *state) {
    const char *own = state->engine->deterministic_option;
    return state->layer.is_moe && (tdb_query_switch(state->query, "deterministic") ||
                                   (own != NULL && tdb_query_switch(state->query, own)));
}

tdb_status tdb_triton_answer(const tdb_engine *engine, const tdb_keyed_tables *tables,
                             const tdb_query *query, tdb_answer *answer, tdb_error *error) {
    asker state = {engine, tables, query, .answer = answer};
    const tdb_problem *problem = query->problem;
    TDB_TRY(tdb_keyed_begin(query, answer, error));
    TDB_TRY(tdb_problem_check(problem, error));
    if (!tdb_triton_make_layer(engine, problem, &state.layer)) {
        TDB_TRAIL(answer, TDB_TRITON_HAS_NO_FILES);
        answer->match = TDB_MATCH_UNDETERMINED;
        return TDB_OK;
    }
    if (is_deterministic(&state)) {
        TDB_TRAIL(answer, TDB_TRITON_DETERMINISTIC);
        engine->take_default(&state.layer, true, answer);
        return TDB_OK;
    }
    if (!state.layer.is_moe && !problem->gemm.scaled &&
        problem->gemm.blas.scale_b == TDB_SCALE_NONE) {
        TDB_TRAIL(answer, TDB_TRITON_ASSUMED_BLOCKS);
    }
    name_device(&state);
    TDB_TRAIL_WITH(answer, TDB_TRITON_ASKS, tdb_triton_question, engine, problem, query->device);
    const bool is_down = state.layer.is_down;
    state.layer.is_down = false;
    answer_first_product(&state);
    if (engine->has_layer_kinds && state.layer.is_moe && answer->match != TDB_MATCH_NONE) {
        answer_second_product(&state, is_down);
    }
    return TDB_OK;
}
