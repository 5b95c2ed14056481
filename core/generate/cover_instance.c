/* Shrinks a set cover by its forced columns and its dominated rows and columns. */
#include "generate/cover_instance.h"

/* Dominance only speeds the search up, so it gives up after a number of comparisons. */
#define COMPARISONS_PER_ITEM 4
#define FREE_COMPARISONS 2000000
#define MAX_REDUCTION_ROUNDS 16

static bool allocate(tdb_instance *instance, uint32_t item_count) {
    tdb_arena *arena = &instance->arena;
    const uint32_t rows = instance->rows.count;
    const uint32_t columns = instance->columns.count;
    instance->rows.starts = TDB_NEW(arena, uint32_t, (size_t)rows + 1);
    instance->rows.items = TDB_NEW(arena, uint32_t, item_count);
    instance->columns.starts = TDB_NEW(arena, uint32_t, (size_t)columns + 2);
    instance->columns.items = TDB_NEW(arena, uint32_t, item_count);
    instance->names = TDB_NEW(arena, uint32_t, columns);
    instance->prices = TDB_NEW(arena, double, rows);
    instance->costs = TDB_NEW(arena, double, columns);
    instance->row_gone = TDB_NEW(arena, bool, rows);
    instance->column_gone = TDB_NEW(arena, bool, columns);
    return instance->rows.starts && instance->rows.items && instance->columns.starts &&
           instance->columns.items && instance->names && instance->prices && instance->costs &&
           instance->row_gone && instance->column_gone;
}

/* `sizes` holds how many kept rows each column has, and is turned into its new number. */
static void fill(const tdb_instance *source, uint32_t *sizes, tdb_instance *result) {
    /* One place late, so that filling a column moves its entry on to the next one's start. */
    uint32_t *cursors = result->columns.starts + 1;
    for (uint32_t column = 0, kept = 0; column < source->columns.count; column++) {
        if (sizes[column] > 0) {
            result->names[kept] = source->names[column];
            cursors[kept + 1] = cursors[kept] + sizes[column];
            sizes[column] = kept++;
        }
    }
    uint32_t item_count = 0;
    for (uint32_t row = 0, kept = 0; row < source->rows.count; row++) {
        if (source->row_gone[row]) {
            continue;
        }
        TDB_FOR_ITEMS(column, source->rows, row) {
            if (!source->column_gone[*column]) {
                result->rows.items[item_count++] = sizes[*column];
                result->columns.items[cursors[sizes[*column]]++] = kept;
            }
        }
        result->has_empty_row = result->has_empty_row || item_count == result->rows.starts[kept];
        result->prices[kept] = source->prices[row];
        result->rows.starts[++kept] = item_count;
    }
}

static bool restrict_to_kept(const tdb_instance *source, tdb_instance *result) {
    *result = (tdb_instance){.has_empty_row = false};
    uint32_t *sizes = TDB_NEW(&result->arena, uint32_t, source->columns.count);
    if (sizes == NULL) {
        return false;
    }
    uint32_t item_count = 0;
    for (uint32_t row = 0; row < source->rows.count; row++) {
        if (source->row_gone[row]) {
            continue;
        }
        result->rows.count++;
        TDB_FOR_ITEMS(column, source->rows, row) {
            if (!source->column_gone[*column]) {
                result->columns.count += sizes[*column]++ == 0;
                item_count++;
            }
        }
    }
    if (!allocate(result, item_count)) {
        return false;
    }
    fill(source, sizes, result);
    return true;
}

void tdb_instance_take(tdb_instance *instance, uint32_t column) {
    instance->column_gone[column] = true;
    TDB_FOR_ITEMS(row, instance->columns, column) {
        instance->row_gone[*row] = true;
    }
}

static bool is_subset(const tdb_sets *sets, uint32_t small, uint32_t large, uint64_t *work) {
    const uint32_t *other = sets->items + sets->starts[large];
    const uint32_t *other_end = sets->items + sets->starts[large + 1];
    TDB_FOR_ITEMS(item, *sets, small) {
        while (other < other_end && *other < *item) {
            other++;
            ++*work;
        }
        if (other == other_end || *other != *item) {
            return false;
        }
    }
    return true;
}

static uint32_t rarest_item(const tdb_sets *sets, const tdb_sets *holders, uint32_t number) {
    uint32_t rarest = sets->items[sets->starts[number]];
    TDB_FOR_ITEMS(item, *sets, number) {
        rarest = tdb_set_size(holders, *item) < tdb_set_size(holders, rarest) ? *item : rarest;
    }
    return rarest;
}

/* Of each set and superset, one is marked as gone; of two equal sets, the later. */
static bool mark_nested(const tdb_sets *sets, const tdb_sets *holders, bool keep_larger,
                        bool *gone) {
    const uint64_t budget =
        FREE_COMPARISONS + (uint64_t)COMPARISONS_PER_ITEM * sets->starts[sets->count];
    uint64_t work = 0;
    bool any = false;
    for (uint32_t small = 0; small < sets->count && work < budget; small++) {
        const uint32_t rarest = rarest_item(sets, holders, small);
        TDB_FOR_ITEMS(large, *holders, rarest) {
            if (gone[small]) {
                break;
            }
            work++;
            if (*large == small || gone[*large] ||
                tdb_set_size(sets, *large) < tdb_set_size(sets, small) ||
                !is_subset(sets, small, *large, &work)) {
                continue;
            }
            const bool drop_small = tdb_set_size(sets, *large) == tdb_set_size(sets, small)
                                        ? small > *large
                                        : keep_larger;
            gone[drop_small ? small : *large] = true;
            any = true;
        }
    }
    return any;
}

static bool mark_dominated(tdb_instance *instance) {
    const bool any_column =
        mark_nested(&instance->columns, &instance->rows, true, instance->column_gone);
    return mark_nested(&instance->rows, &instance->columns, false, instance->row_gone) ||
           any_column;
}

static bool take_essential_columns(tdb_instance *instance, uint32_t *taken, uint32_t *taken_count) {
    const uint32_t before = *taken_count;
    for (uint32_t row = 0; row < instance->rows.count; row++) {
        if (!instance->row_gone[row] && tdb_set_size(&instance->rows, row) == 1) {
            const uint32_t column = instance->rows.items[instance->rows.starts[row]];
            taken[(*taken_count)++] = instance->names[column];
            tdb_instance_take(instance, column);
        }
    }
    return *taken_count > before;
}

bool tdb_instance_reduce(const tdb_instance *source, tdb_instance *result, uint32_t *taken,
                         uint32_t *taken_count) {
    bool has_room = restrict_to_kept(source, result);
    for (int round = 0; round < MAX_REDUCTION_ROUNDS && has_room && !result->has_empty_row;
         round++) {
        if (!take_essential_columns(result, taken, taken_count) && !mark_dominated(result)) {
            break;
        }
        tdb_instance larger = *result;
        has_room = restrict_to_kept(&larger, result);
        tdb_arena_free(&larger.arena);
    }
    return has_room;
}
