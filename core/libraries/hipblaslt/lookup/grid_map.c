/* Builds a grid's shortcut from M and N to its rows. */
#include "libraries/hipblaslt/lookup/grid_map.h"

enum {
    MAX_VALUES = 256,
    MAX_PLACES_FOR_A_CELL = 16,
};

/* Returns how many there are; 0 for too many. */
static uint32_t list_distinct(const tdb_column *column, int64_t values[MAX_VALUES]) {
    uint32_t count = 1;
    values[0] = column->values[0];
    for (uint32_t run = 1; run < column->count; run++) {
        const int64_t value = column->values[run];
        uint32_t place = tdb_round_up(values, 0, count, value);
        if (values[place] == value) {
            continue;
        }
        if (count == MAX_VALUES) {
            return 0;
        }
        place += values[place] < value;
        memmove(&values[place + 1], &values[place], (count++ - place) * sizeof *values);
        values[place] = value;
    }
    return count;
}

static bool fill_axis(tdb_grid_axis *axis, const int64_t *values, uint32_t count,
                      tdb_arena *arena) {
    const size_t bucket_count = tdb_size_bucket(values[count - 1]) + 1;
    *axis = (tdb_grid_axis){TDB_NEW(arena, int64_t, count), TDB_NEW(arena, uint8_t, bucket_count),
                            values[count - 1], count, 1};
    if (axis->values == NULL || axis->firsts == NULL) {
        return false;
    }
    memcpy(axis->values, values, count * sizeof *values);
    for (uint32_t bucket = 0, next = 0; bucket < bucket_count; bucket++) {
        const uint32_t first = next;
        while (next + 1 < count && tdb_size_bucket(values[next]) <= bucket) {
            next++;
        }
        axis->firsts[bucket] = (uint8_t)first;
        axis->span = next + 1 - first > axis->span ? next + 1 - first : axis->span;
    }
    for (size_t bucket = 0; bucket < bucket_count; bucket++) {
        const uint8_t latest = (uint8_t)(count - axis->span);
        axis->firsts[bucket] = axis->firsts[bucket] < latest ? axis->firsts[bucket] : latest;
    }
    return true;
}

static bool has_twins(const tdb_column *columns) {
    const uint32_t *starts = columns[TDB_LOGIC_BATCH].starts;
    const tdb_column *ks = &columns[TDB_LOGIC_K];
    for (uint32_t row = 1, run = 0; row < ks->count; row++) {
        run += row == starts[run + 1];
        if (row > starts[run] && ks->values[row] == ks->values[row - 1]) {
            return true;
        }
    }
    return false;
}

bool tdb_grid_map_build(tdb_grid_map *map, const tdb_column *columns, tdb_arena *arena) {
    const tdb_column *ms = &columns[TDB_LOGIC_M];
    const tdb_column *cells = &columns[TDB_LOGIC_N];
    int64_t ns[MAX_VALUES];
    const uint32_t n_count =
        ms->count > 0 && ms->count <= MAX_VALUES ? list_distinct(cells, ns) : 0;
    if (n_count == 0 || ms->count * n_count > MAX_PLACES_FOR_A_CELL * cells->count ||
        has_twins(columns)) {
        return true;
    }
    const tdb_column *batches = &columns[TDB_LOGIC_BATCH];
    tdb_row_span *span = map->spans = TDB_NEW(arena, tdb_row_span, (size_t)ms->count * n_count);
    for (uint32_t m = 0; map->spans != NULL && m < ms->count; m++) {
        for (uint32_t n = 0, cell = ms->starts[m]; n < n_count; n++) {
            cell += cells->values[cell] < ns[n] && cell + 1 < ms->starts[m + 1];
            const uint32_t run =
                tdb_round_up(batches->values, cells->starts[cell], cells->starts[cell + 1], 1);
            *span++ = (tdb_row_span){batches->starts[run], batches->starts[run + 1]};
        }
    }
    return map->spans != NULL && fill_axis(&map->axes[TDB_LOGIC_M], ms->values, ms->count, arena) &&
           fill_axis(&map->axes[TDB_LOGIC_N], ns, n_count, arena);
}
