/* A step of an axis spans many sizes. It stands for one that people ask about: the problem's own,
 * else a tuned one, else the roundest. */
#include "analysis/map_sizes.h"

#include "libraries/best/lookup/arithmetic.h"

typedef enum {
    ANY_SIZE,
    TUNED_ELSEWHERE,
    TUNED_ON_PLANE,
    ASKED,
} standing;

typedef struct {
    tdb_pick_map *map;
    int64_t *starts; /* the lowest size of each step, and then one past the highest */
    standing *standings;
} chooser;

static float size_at(const tdb_pick_map *map, float step) {
    const float start = tdb_log2((float)map->lowest);
    const float span = tdb_log2((float)map->highest) - start;
    return tdb_exp2(start + span * step / (float)map->side);
}

static void find_starts(const chooser *state) {
    const tdb_pick_map *map = state->map;
    state->starts[0] = map->lowest;
    state->starts[map->side] = (int64_t)map->highest + 1;
    for (uint32_t step = 1; step < map->side; step++) {
        const float edge = size_at(map, (float)step);
        const int64_t start = (int64_t)edge + ((float)(int64_t)edge < edge);
        const int64_t after_last =
            start > state->starts[step - 1] ? start : state->starts[step - 1];
        state->starts[step] = after_last < map->highest ? after_last : map->highest;
    }
}

/* The size with the most factors of two, from `start` to before `end`. */
static int64_t roundest(int64_t start, int64_t end) {
    int64_t size = end - 1;
    while ((size & (size - 1)) >= start) {
        size &= size - 1;
    }
    return size;
}

/* A step too narrow for any whole number takes the nearer of those beside it. */
static int64_t usual_size(const chooser *state, uint32_t step) {
    const int64_t start = state->starts[step];
    if (start < state->starts[step + 1]) {
        return roundest(start, state->starts[step + 1]);
    }
    return start - (size_at(state->map, (float)step + 0.5F) < (float)start - 0.5F);
}

static void offer(const chooser *state, int64_t size, standing rank) {
    tdb_pick_map *map = state->map;
    if (size < map->lowest || size > map->highest) {
        return;
    }
    uint32_t step = 0;
    for (uint32_t end = map->side; step + 1 < end;) {
        const uint32_t middle = (step + end) / 2;
        if (state->starts[middle] <= size) {
            step = middle;
        } else {
            end = middle;
        }
    }
    const bool is_rounder = (size & -size) > (map->sizes[step] & -map->sizes[step]);
    if (rank > state->standings[step] || (rank == state->standings[step] && is_rounder)) {
        map->sizes[step] = size;
        state->standings[step] = rank;
    }
}

tdb_status tdb_map_choose_sizes(tdb_pick_map *map, tdb_arena *arena, tdb_error *error) {
    const chooser state = {map, TDB_NEW(arena, int64_t, map->side + 1),
                           TDB_NEW(arena, standing, map->side)};
    TDB_TRY(state.starts != NULL && state.standings != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    find_starts(&state);
    for (uint32_t step = 0; step < map->side; step++) {
        map->sizes[step] = usual_size(&state, step);
    }
    for (size_t axis = 0; axis < TDB_MAP_AXES; axis++) {
        for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_map_point, map->points);
             position++) {
            const tdb_map_point *point = &TDB_ITEMS(tdb_map_point, map->points)[position];
            offer(&state, point->sizes[axis],
                  point->distance == 0 ? TUNED_ON_PLANE : TUNED_ELSEWHERE);
        }
        offer(&state, map->asked.sizes[axis], ASKED);
    }
    return TDB_OK;
}
