#include "libraries/custom/tools/library.h"

#include <stdio.h>

#include "libraries/best/tools/trail.h"
#include "libraries/custom/tools/starting_lists.h"

enum {
    TILE_M,
    TILE_N,
    TILE_K,
    SPLIT,
    ROLE_COUNT,
};

static const char *const role_names[ROLE_COUNT] = {
    "tile_m block_m block_size_m bm mPerBlock mPerBlockG0 MacroTile0",
    "tile_n block_n block_size_n bn nPerBlock nPerBlockG0 MacroTile1",
    "tile_k block_k block_size_k bk kPerBlock DepthU",
    "split_k splitKFactor GlobalSplitU gsu",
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

/* Reads "prefix:64,64,8" and "tile_m=64,tile_n=64". Values that are no integers are passed over. */
static void read_fields(const char *config, tdb_config_view *view) {
    const char *colon = strrchr(config, ':');
    tdb_text names = positional_names(tdb_text_of(config));
    tdb_text rest = tdb_text_of(colon ? colon + 1 : config);
    view->field_count = 0;
    for (size_t position = 0; rest.length > 0 && view->field_count < TDB_MAX_CONFIG_FIELDS;
         position++) {
        tdb_text value = tdb_text_take(&rest, ',');
        tdb_text name = tdb_text_take_word(&names);
        if (tdb_text_contains(value, "=")) {
            name = tdb_text_trim(tdb_text_take(&value, '='));
        }
        tdb_config_field *field = &view->fields[view->field_count];
        if (name.length > 0) {
            tdb_text_copy(name, field->name, sizeof field->name);
        } else {
            snprintf(field->name, sizeof field->name, "field%zu", position);
        }
        view->field_count += tdb_text_to_integer(tdb_text_trim(value), &field->value);
    }
}

static void describe_config(const tdb_query *query, const char *config, tdb_config_view *view) {
    (void)query;
    read_fields(config, view);
    int64_t roles[ROLE_COUNT] = {0};
    for (size_t position = 0; position < view->field_count; position++) {
        for (size_t role = 0; role < ROLE_COUNT; role++) {
            if (tdb_text_names(tdb_text_of(view->fields[position].name), role_names[role])) {
                roles[role] = view->fields[position].value;
            }
        }
    }
    view->tiling = (tdb_tiling){roles[TILE_M], roles[TILE_N], roles[TILE_K], roles[SPLIT]};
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
    .describe_step = tdb_best_describe_step,
    .describe_config = describe_config,
    .owns_config = owns_config,
    .spell_operation = tdb_operation_name,
};
