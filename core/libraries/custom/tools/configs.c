/* Tells which of a config's parameters are its tile. */
#include "libraries/custom/tools/configs.h"

#include "libraries/custom/tools/spellings.h"

enum {
    TILE_M,
    TILE_N,
    TILE_K,
    SPLIT,
    THREADS,
    ITEMS,
    ROLE_COUNT,
};

static const char *const role_names[ROLE_COUNT] = {
    "tile_m block_m block_size_m bm mPerBlock mPerBlockG0 MacroTile0 MT0",
    "tile_n block_n block_size_n bn nPerBlock nPerBlockG0 MacroTile1 MT1",
    "tile_k block_k block_size_k bk kPerBlock DepthU MT2",
    "split_k splitKFactor GlobalSplitU gsu",
    "block_size block_size_x",
    "items_per_thread ipt",
};

/* The leading fields of the positional formats that we know. */
static const struct {
    const char *prefix;
    const char *fields;
} formats[] = {
    {"tensile:", "tile_m tile_n tile_k split_k"},
    {"gemm:", "mPerBlock nPerBlock kPerBlock kpack numCTAs numWaves matrixInstrNonkdim "
              "splitKFactor numStages"},
};

static tdb_text positional_names(tdb_text config) {
    for (size_t position = 0; position < TDB_COUNT(formats); position++) {
        if (tdb_text_starts_with(config, formats[position].prefix)) {
            return tdb_text_of(formats[position].fields);
        }
    }
    return tdb_text_of("");
}

void tdb_custom_describe_config(const tdb_query *query, const char *config, tdb_config_view *view) {
    (void)query;
    const tdb_text text = tdb_text_of(config);
    if (!tdb_view_tensile_name(text, view) && !tdb_view_triton_config(text, view)) {
        const char *colon = strrchr(config, ':');
        tdb_view_settings(tdb_text_of(colon ? colon + 1 : config), positional_names(text), view);
    }
    int64_t roles[ROLE_COUNT] = {0};
    for (size_t position = 0; position < view->field_count; position++) {
        for (size_t role = 0; role < ROLE_COUNT; role++) {
            if (tdb_text_names(tdb_text_of(view->fields[position].name), role_names[role])) {
                roles[role] = view->fields[position].value;
            }
        }
    }
    view->tiling = (tdb_tiling){roles[TILE_M], roles[TILE_N], roles[TILE_K], roles[SPLIT]};
    if (tdb_is_tile_size(roles[THREADS]) && tdb_is_tile_size(roles[ITEMS]) && roles[TILE_M] == 0) {
        view->tiling = (tdb_tiling){roles[THREADS] * roles[ITEMS], 1, 1, 1};
    }
}
