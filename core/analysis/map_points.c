/* Places the tuned sizes on a pick map, and measures each cell's distance from them. */
#include "analysis/map_points.h"

#include "analysis/tuned.h"
#include "libraries/best/lookup/arithmetic.h"

#define FAR 1000.0F

typedef struct {
    tdb_pick_map *map;
    tdb_names seen;
    tdb_error *error;
} gatherer;

static float absolute(float value) {
    return tdb_max(value, -value);
}

static float distance_from_plane(const tdb_pick_map *map, const tdb_problem *tuned) {
    const tdb_operation_info *info = tdb_operation_describe(tuned->operation);
    float distance = 0;
    for (size_t position = 0; position < info->field_count; position++) {
        const tdb_field *field = &info->fields[position];
        if (field->kind == TDB_FIELD_SIZE && field != map->axes[TDB_ACROSS] &&
            field != map->axes[TDB_UP]) {
            distance += absolute(tdb_log2((float)tdb_field_get(tuned, field)) -
                                 tdb_log2((float)tdb_field_get(&map->inquiry.problem, field)));
        }
    }
    return distance;
}

static tdb_status add_point(void *context, const tdb_table_info *table, const tdb_record *tuned) {
    (void)table;
    gatherer *state = context;
    tdb_pick_map *map = state->map;
    const tdb_map_point point = {{tdb_field_get(&tuned->problem, map->axes[TDB_ACROSS]),
                                  tdb_field_get(&tuned->problem, map->axes[TDB_UP])},
                                 .distance = distance_from_plane(map, &tuned->problem)};
    uint32_t number = 0;
    TDB_TRY(tdb_names_add(&state->seen, (tdb_text){(const char *)point.sizes, sizeof point.sizes},
                          &number, state->error));
    if (number == TDB_ITEM_COUNT(tdb_map_point, map->points)) {
        tdb_buffer_add(&map->points, &point, sizeof point);
        return tdb_buffer_status(&map->points, state->error);
    }
    tdb_map_point *known = &TDB_ITEMS(tdb_map_point, map->points)[number];
    known->distance = tdb_min(known->distance, point.distance);
    return TDB_OK;
}

/* A point outside the map counts from the nearest cell, with the way there. */
static void seed(tdb_pick_map *map, const tdb_map_point *point, float step) {
    float distance = point->distance;
    size_t cell = 0;
    for (size_t axis = TDB_MAP_AXES; axis-- > 0;) {
        const float place =
            (tdb_log2((float)point->sizes[axis]) - tdb_log2((float)map->lowest)) / step;
        const float inside = tdb_clamp(place, 0, (float)(map->side - 1));
        distance += absolute(place - inside) * step;
        cell = cell * map->side + (size_t)inside;
    }
    map->distances[cell] = tdb_min(map->distances[cell], distance);
}

/* Two sweeps in opposite directions give exact city-block distances. */
static void spread(float *distances, size_t side, float step) {
    for (size_t row = 0; row < side; row++) {
        for (size_t column = 0; column < side; column++) {
            float *cell = &distances[row * side + column];
            const float nearest =
                tdb_min(column > 0 ? cell[-1] : FAR, row > 0 ? *(cell - side) : FAR);
            *cell = tdb_min(*cell, nearest + step);
        }
    }
    for (size_t row = side; row-- > 0;) {
        for (size_t column = side; column-- > 0;) {
            float *cell = &distances[row * side + column];
            const float nearest =
                tdb_min(column + 1 < side ? cell[1] : FAR, row + 1 < side ? cell[side] : FAR);
            *cell = tdb_min(*cell, nearest + step);
        }
    }
}

static tdb_status measure_distances(tdb_pick_map *map, tdb_arena *arena, tdb_error *error) {
    const size_t count = (size_t)map->side * map->side;
    const float step =
        tdb_max(tdb_log2((float)map->highest) - tdb_log2((float)map->lowest), 1e-6F) /
        (float)map->side;
    map->distances = TDB_NEW(arena, float, count);
    TDB_TRY(map->distances != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    for (size_t cell = 0; cell < count; cell++) {
        map->distances[cell] = FAR;
    }
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_map_point, map->points); position++) {
        seed(map, &TDB_ITEMS(tdb_map_point, map->points)[position], step);
    }
    spread(map->distances, map->side, step);
    return TDB_OK;
}

/* For a borrowed table, the points are the sizes that the lending arch was tuned for. */
tdb_status tdb_map_find_points(tdb_pick_map *map, tdb_arena *arena, tdb_error *error) {
    const tdb_inquiry *inquiry = &map->inquiry;
    const tdb_table_info *table = inquiry->answer.table;
    const bool is_one_table = table != NULL && table->evidence == TDB_EVIDENCE_MEASURED;
    gatherer state = {map, .error = error};
    const tdb_tuned_search search = {add_point, &state, is_one_table ? NULL : inquiry->query.device,
                                     is_one_table ? table : NULL, &inquiry->problem};
    const tdb_status status =
        tdb_visit_tuned(tdb_db_library(inquiry->db, inquiry->answer.library), &search, error);
    tdb_names_free(&state.seen);
    TDB_TRY(status);
    return map->points.size > 0 ? measure_distances(map, arena, error) : TDB_OK;
}
