/* Asks for the pick at every cell of a plane of sizes, and groups equal answers. */
#include "analysis/pick_map.h"

#include <inttypes.h>

#include "analysis/map_points.h"
#include "analysis/map_sizes.h"

typedef struct {
    const tdb_table_info *table;
    int64_t pick_index, row_index, match;
} region_key;

typedef struct {
    tdb_pick_map *map;
    tdb_inquiry inquiry; /* with no room for candidates or a trail */
    tdb_names region_keys;
    tdb_names configs;
    tdb_buffer key;
    region_key last_key;
    uint32_t last_region;
    tdb_error *error;
} painter;

bool tdb_map_axes(tdb_operation operation, const tdb_field *axes[TDB_MAP_AXES]) {
    const char *const *names = tdb_operation_describe(operation)->map_axes;
    for (size_t axis = 0; names[0] != NULL && axis < TDB_MAP_AXES; axis++) {
        axes[axis] = tdb_operation_field(operation, tdb_text_of(names[axis]));
    }
    return names[0] != NULL;
}

static tdb_status number_pick(painter *state, uint32_t *number) {
    tdb_pick_map *map = state->map;
    const tdb_answer *answer = &state->inquiry.answer;
    const tdb_text config = tdb_text_of(answer->pick);
    const tdb_text key = config.length > 0 ? config : tdb_text_of(tdb_match_name(answer->match));
    TDB_TRY(tdb_names_add(&state->configs, key, number, state->error));
    if (*number < TDB_ITEM_COUNT(tdb_map_pick, map->picks)) {
        return TDB_OK;
    }
    tdb_config_view view;
    tdb_map_pick pick = {.region = state->last_region};
    tdb_inquiry_view_pick(&state->inquiry, &view);
    TDB_TRY(tdb_names_add(&map->texts, config, &pick.config, state->error));
    TDB_TRY(tdb_names_add(&map->texts, view.label[0] != '\0' ? tdb_text_of(view.label) : config,
                          &pick.label, state->error));
    tdb_buffer_add(&map->picks, &pick, sizeof pick);
    return tdb_buffer_status(&map->picks, state->error);
}

/* A pick that comes from no table is identified by its text. */
static tdb_status number_region(painter *state, const region_key *key) {
    const tdb_answer *answer = &state->inquiry.answer;
    tdb_buffer *regions = &state->map->regions;
    tdb_buffer_truncate(&state->key, 0);
    tdb_buffer_add(&state->key, key, sizeof *key);
    tdb_buffer_add_string(&state->key, answer->pick_index < 0 ? answer->pick : "");
    TDB_TRY(tdb_buffer_status(&state->key, state->error));
    TDB_TRY(tdb_names_add(&state->region_keys, tdb_buffer_text(&state->key), &state->last_region,
                          state->error));
    if (state->last_region < TDB_ITEM_COUNT(tdb_map_region, *regions)) {
        return TDB_OK;
    }
    tdb_map_region region = {0,           answer->table,     answer->match, answer->borrowed,
                             answer->row, answer->pick_index};
    TDB_TRY(number_pick(state, &region.pick));
    tdb_buffer_add(regions, &region, sizeof region);
    return tdb_buffer_status(regions, state->error);
}

/* A size at which the problem is no problem, such as one that its groups do not divide, has no
 * pick. */
static tdb_status paint_cell(painter *state, uint32_t *cell) {
    tdb_inquiry *inquiry = &state->inquiry;
    tdb_answer *answer = &inquiry->answer;
    (void)tdb_pick(inquiry->db, &inquiry->query, answer, NULL);
    region_key key;
    memset(&key, 0, sizeof key);
    key.table = answer->table;
    key.pick_index = answer->pick_index;
    key.row_index = answer->row.index;
    key.match = answer->match;
    const region_key *last = &state->last_key;
    if (key.pick_index < 0 || key.pick_index != last->pick_index ||
        key.row_index != last->row_index || key.table != last->table || key.match != last->match) {
        TDB_TRY(number_region(state, &key));
        state->last_key = key;
    }
    *cell = state->last_region;
    return TDB_OK;
}

static tdb_status paint_row(painter *state, uint32_t *cells) {
    const tdb_pick_map *map = state->map;
    for (uint32_t step = 0; step < map->side; step++) {
        if (step > 0 && map->sizes[step] == map->sizes[step - 1]) {
            cells[step] = cells[step - 1];
        } else {
            tdb_field_set(&state->inquiry.problem, map->axes[TDB_ACROSS], map->sizes[step]);
            TDB_TRY(paint_cell(state, &cells[step]));
        }
    }
    return TDB_OK;
}

static tdb_status paint(painter *state) {
    tdb_pick_map *map = state->map;
    for (uint32_t step = 0; step < map->side; step++) {
        uint32_t *cells = &map->cells[(size_t)step * map->side];
        if (step > 0 && map->sizes[step] == map->sizes[step - 1]) {
            memcpy(cells, cells - map->side, map->side * sizeof *cells);
        } else {
            tdb_field_set(&state->inquiry.problem, map->axes[TDB_UP], map->sizes[step]);
            TDB_TRY(paint_row(state, cells));
        }
    }
    for (size_t cell = 0; cell < (size_t)map->side * map->side; cell++) {
        const uint32_t pick = TDB_ITEMS(tdb_map_region, map->regions)[map->cells[cell]].pick;
        TDB_ITEMS(tdb_map_pick, map->picks)[pick].cell_count++;
    }
    return TDB_OK;
}

static tdb_status paint_point(painter *state, tdb_map_point *point) {
    for (size_t axis = 0; axis < TDB_MAP_AXES; axis++) {
        tdb_field_set(&state->inquiry.problem, state->map->axes[axis], point->sizes[axis]);
    }
    return paint_cell(state, &point->region);
}

/* A cell may hold several tuned sizes, so each has an answer of its own. */
static tdb_status paint_points(painter *state) {
    tdb_pick_map *map = state->map;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_map_point, map->points); position++) {
        TDB_TRY(paint_point(state, &TDB_ITEMS(tdb_map_point, map->points)[position]));
    }
    return paint_point(state, &map->asked);
}

static void write_title(const tdb_pick_map *map, const tdb_map_pick *pick, bool is_shared,
                        tdb_buffer *title) {
    const tdb_map_region *region = &TDB_ITEMS(tdb_map_region, map->regions)[pick->region];
    const tdb_text label = tdb_names_at(&map->texts, pick->label);
    tdb_buffer_truncate(title, 0);
    tdb_buffer_add_text(title, label);
    if (label.length == 0) {
        tdb_buffer_add_string(
            title, region->match == TDB_MATCH_NONE ? "no kernel" : tdb_match_name(region->match));
    } else if (is_shared) {
        tdb_buffer_format(title, ", entry %" PRId64, region->pick_index);
    }
}

/* Configs that differ can have one label. */
static tdb_status give_titles(painter *state, tdb_arena *arena) {
    tdb_pick_map *map = state->map;
    tdb_map_pick *picks = TDB_ITEMS(tdb_map_pick, map->picks);
    const size_t count = TDB_ITEM_COUNT(tdb_map_pick, map->picks);
    const uint32_t first_title = map->texts.count;
    uint32_t *uses = TDB_NEW(arena, uint32_t, first_title);
    TDB_TRY(uses != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    for (size_t position = 0; position < count; position++) {
        uses[picks[position].label]++;
    }
    for (tdb_map_pick *pick = picks; pick < picks + count; pick++) {
        const tdb_table_info *table = TDB_ITEMS(tdb_map_region, map->regions)[pick->region].table;
        write_title(map, pick, uses[pick->label] > 1, &state->key);
        const uint32_t known = tdb_names_find(&map->texts, tdb_buffer_text(&state->key));
        if (known != TDB_NO_NAME && known >= first_title && table != NULL) {
            tdb_buffer_format(&state->key, " of %s", table->name);
        }
        TDB_TRY(tdb_buffer_status(&state->key, state->error));
        TDB_TRY(
            tdb_names_add(&map->texts, tdb_buffer_text(&state->key), &pick->title, state->error));
    }
    return TDB_OK;
}

/* Leading dimensions and strides belong to one size, so the map's matrices are packed. */
static void pack(tdb_problem *problem) {
    if (problem->operation == TDB_GEMM) {
        tdb_blas *blas = &problem->gemm.blas;
        memset(blas->leading, 0, sizeof blas->leading);
        memset(blas->strides, 0, sizeof blas->strides);
    }
}

static void prepare(painter *state) {
    tdb_inquiry *inquiry = &state->inquiry;
    *inquiry = state->map->inquiry;
    inquiry->query.problem = &inquiry->problem;
    inquiry->query.top = inquiry->answer.suggestion ? 1 : 0;
    inquiry->answer.candidate_capacity = 0;
    inquiry->answer.step_capacity = 0;
}

tdb_status tdb_pick_map_build(tdb_pick_map *map, const tdb_db *db, const tdb_query *query,
                              tdb_matrix_order order, tdb_arena *arena, tdb_error *error) {
    if (!tdb_map_axes(query->problem->operation, map->axes)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "%s has no plane of sizes to map. Coverage shows its picks by type",
                        tdb_problem_operation_name(query->problem));
    }
    TDB_TRY(tdb_inquiry_init(&map->inquiry, db, arena, error));
    TDB_TRY(tdb_inquiry_ask(&map->inquiry, query, order, error));
    map->sizes = TDB_NEW(arena, int64_t, map->side);
    map->cells = TDB_NEW(arena, uint32_t, (size_t)map->side * map->side);
    TDB_TRY(map->sizes != NULL && map->cells != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    pack(&map->inquiry.problem);
    for (size_t axis = 0; axis < TDB_MAP_AXES; axis++) {
        map->asked.sizes[axis] = tdb_field_get(&map->inquiry.problem, map->axes[axis]);
    }
    TDB_TRY(tdb_map_find_points(map, arena, error));
    TDB_TRY(tdb_map_choose_sizes(map, arena, error));
    painter state = {map, .last_key = {.pick_index = -1}, .error = error};
    prepare(&state);
    tdb_status status = paint(&state);
    status = status == TDB_OK ? paint_points(&state) : status;
    status = status == TDB_OK ? give_titles(&state, arena) : status;
    tdb_names_free(&state.region_keys);
    tdb_names_free(&state.configs);
    tdb_buffer_free(&state.key);
    return status;
}

void tdb_pick_map_free(tdb_pick_map *map) {
    tdb_buffer_free(&map->regions);
    tdb_buffer_free(&map->picks);
    tdb_buffer_free(&map->points);
    tdb_names_free(&map->texts);
}
