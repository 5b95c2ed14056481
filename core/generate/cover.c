/* Reduces the instance, and searches each of its independent parts on its own. */
#include "generate/cover.h"

#include "generate/cover_search.h"

enum {
    /* The default node limit is this divided by the reduced instance's size. */
    NODES_TIMES_ITEMS = 40000000,
    MOST_NODES = 200000,
};

/* An instance's rows and columns, reordered part by part. */
typedef struct {
    uint32_t count;
    uint32_t *of_column;
    uint32_t *places; /* each column's number within its part */
    uint32_t *first_rows;
    uint32_t *first_columns;
    uint32_t *row_order;
    uint32_t *names;
    tdb_sets rows;
} parts;

static uint32_t find_root(uint32_t *parents, uint32_t column) {
    while (parents[column] != column) {
        parents[column] = parents[parents[column]];
        column = parents[column];
    }
    return column;
}

/* Columns that share a row belong to one part. `places` is scratch space here. */
static void label_columns(const tdb_instance *instance, parts *split) {
    uint32_t *parents = split->places;
    for (uint32_t column = 0; column < instance->columns.count; column++) {
        parents[column] = column;
    }
    for (uint32_t row = 0; row < instance->rows.count; row++) {
        TDB_FOR_ITEMS(column, instance->rows, row) {
            const uint32_t first =
                find_root(parents, instance->rows.items[instance->rows.starts[row]]);
            const uint32_t other = find_root(parents, *column);
            parents[first > other ? first : other] = first > other ? other : first;
        }
    }
    for (uint32_t column = 0; column < instance->columns.count; column++) {
        const uint32_t root = find_root(parents, column);
        split->of_column[column] = root == column ? split->count++ : split->of_column[root];
    }
}

static uint32_t part_of_row(const tdb_instance *instance, const parts *split, uint32_t row) {
    return split->of_column[instance->rows.items[instance->rows.starts[row]]];
}

static void reorder(const tdb_instance *instance, parts *split) {
    for (uint32_t column = 0; column < instance->columns.count; column++) {
        split->places[column] = split->first_columns[split->of_column[column] + 1]++;
    }
    /* Counted two places late, so that placing a part's rows moves its entry on to the next one's
     * start. */
    for (uint32_t row = 0; row < instance->rows.count; row++) {
        split->first_rows[part_of_row(instance, split, row) + 2]++;
    }
    for (uint32_t part = 0; part < split->count; part++) {
        split->first_columns[part + 1] += split->first_columns[part];
        split->first_rows[part + 2] += split->first_rows[part + 1];
    }
    for (uint32_t column = 0; column < instance->columns.count; column++) {
        split->names[split->first_columns[split->of_column[column]] + split->places[column]] =
            instance->names[column];
    }
    for (uint32_t row = 0; row < instance->rows.count; row++) {
        split->row_order[split->first_rows[part_of_row(instance, split, row) + 1]++] = row;
    }
    for (uint32_t place = 0, end = 0; place < instance->rows.count; place++) {
        TDB_FOR_ITEMS(column, instance->rows, split->row_order[place]) {
            split->rows.items[end++] = split->places[*column];
        }
        split->rows.starts[place + 1] = end;
    }
}

static bool split_into_parts(tdb_instance *instance, parts *split) {
    tdb_arena *arena = &instance->arena;
    const size_t rows = instance->rows.count;
    const size_t columns = instance->columns.count;
    *split = (parts){0,
                     TDB_NEW(arena, uint32_t, columns),
                     TDB_NEW(arena, uint32_t, columns),
                     TDB_NEW(arena, uint32_t, columns + 2),
                     TDB_NEW(arena, uint32_t, columns + 1),
                     TDB_NEW(arena, uint32_t, rows),
                     TDB_NEW(arena, uint32_t, columns),
                     {0, TDB_NEW(arena, uint32_t, rows + 1),
                      TDB_NEW(arena, uint32_t, instance->rows.starts[rows])}};
    if (!split->of_column || !split->places || !split->first_rows || !split->first_columns ||
        !split->row_order || !split->names || !split->rows.starts || !split->rows.items) {
        return false;
    }
    label_columns(instance, split);
    reorder(instance, split);
    return true;
}

static bool search_parts(tdb_instance *reduced, uint32_t node_limit, tdb_cover *cover) {
    parts split;
    if (!split_into_parts(reduced, &split)) {
        return false;
    }
    const uint32_t scaled = NODES_TIMES_ITEMS / (1 + reduced->rows.starts[reduced->rows.count]);
    const uint32_t default_limit = 1 + (scaled < MOST_NODES ? scaled : MOST_NODES);
    for (uint32_t part = 0; part < split.count; part++) {
        /* The reduced instance's prices and flags are all zero, and so serve any part. */
        tdb_instance view = *reduced;
        view.rows = (tdb_sets){split.first_rows[part + 1] - split.first_rows[part],
                               split.rows.starts + split.first_rows[part], split.rows.items};
        view.columns.count = split.first_columns[part + 1] - split.first_columns[part];
        view.names = split.names + split.first_columns[part];
        tdb_cover found = {.columns = cover->columns + cover->size};
        if (!tdb_search_cover(&view, node_limit != 0 ? node_limit : default_limit, &found)) {
            return false;
        }
        cover->size += found.size;
        cover->bound += found.bound;
    }
    return true;
}

static bool solve(tdb_instance *whole, uint32_t node_limit, tdb_instance *reduced,
                  tdb_cover *cover) {
    whole->names = TDB_NEW(&whole->arena, uint32_t, whole->columns.count);
    whole->prices = TDB_NEW(&whole->arena, double, whole->rows.count);
    whole->row_gone = TDB_NEW(&whole->arena, bool, whole->rows.count);
    whole->column_gone = TDB_NEW(&whole->arena, bool, whole->columns.count);
    if (!whole->names || !whole->prices || !whole->row_gone || !whole->column_gone) {
        return false;
    }
    for (uint32_t column = 0; column < whole->columns.count; column++) {
        whole->names[column] = column;
    }
    if (!tdb_instance_reduce(whole, reduced, cover->columns, &cover->size)) {
        return false;
    }
    cover->bound = cover->size;
    return search_parts(reduced, node_limit, cover);
}

tdb_status tdb_cover_solve(tdb_sets rows, uint32_t column_count, uint32_t node_limit,
                           tdb_arena *arena, tdb_cover *cover, tdb_error *error) {
    *cover = (tdb_cover){.columns = TDB_NEW(arena, uint32_t, rows.count)};
    tdb_instance whole = {.rows = rows, .columns.count = column_count};
    tdb_instance reduced = {.has_empty_row = false};
    const bool done = cover->columns != NULL && solve(&whole, node_limit, &reduced, cover);
    tdb_arena_free(&whole.arena);
    tdb_arena_free(&reduced.arena);
    return done ? TDB_OK : TDB_FAIL_MEMORY(error);
}
