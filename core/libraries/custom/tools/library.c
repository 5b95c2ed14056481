#include "libraries/custom/tools/library.h"

#include "libraries/best/tools/trail.h"
#include "libraries/custom/tools/starting_lists.h"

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
    "tile_m block_m block_size_m bm mPerBlock mPerBlockG0 MacroTile0",
    "tile_n block_n block_size_n bn nPerBlock nPerBlockG0 MacroTile1",
    "tile_k block_k block_size_k bk kPerBlock DepthU",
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

/* Reads "prefix:64,64,8" and "tile_m=64,tile_n=64". */
static void describe_config(const tdb_query *query, const char *config, tdb_config_view *view) {
    (void)query;
    const char *colon = strrchr(config, ':');
    tdb_view_settings(tdb_text_of(colon ? colon + 1 : config),
                      positional_names(tdb_text_of(config)), view);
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

static bool owns_config(const char *config) {
    (void)config;
    return true;
}

static tdb_status set_kernel(tdb_query *query, const char *value, tdb_error *error) {
    (void)error;
    query->kernel = value;
    return TDB_OK;
}

static const tdb_option options[] = {
    {"kernel", "NAME", "use only the tables that were measured on this kernel", set_kernel},
    {0},
};

static const tdb_policy_info policies[] = {
    TDB_BEST_POLICY_INFO,
    {"narrowing", "the part of the set cover that covers a measured problem, else all of it"},
    {"monolith", "the whole set cover"},
    {0},
};

static const tdb_problem_kind no_kinds[] = {{0}};
static const tdb_export_format no_formats[] = {{0}};

const tdb_library_tools tdb_custom_tools = {
    .name = "custom",
    .title = "custom kernels",
    .policies = policies,
    .options = options,
    .usual_kinds = no_kinds,
    .formats = no_formats,
    .recognises = tdb_starting_lists_recognise,
    .read = tdb_starting_lists_read,
    .next_step = "run `tunedb-worker --problems FILE -o results.debug` on the GPU, with --kernel "
                 "for a kernel of your own. Then `tunedb gen` builds its tables.",
    .describe_step = tdb_best_describe_step,
    .describe_config = describe_config,
    .owns_config = owns_config,
    .spell_operation = tdb_operation_name,
};
