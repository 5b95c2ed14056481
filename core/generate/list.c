/* Builds and orders a quick-tuning list, and finds each problem's part of it. */
#include "generate/list.h"

#include <stdlib.h>

#include "generate/cover.h"
#include "generate/portfolio.h"

/* For each config, its first entry in the list plus 1, or 0. NULL when memory runs out. */
static uint32_t *find_entries(const tdb_matrix *matrix, const tdb_list *list, tdb_arena *arena) {
    uint32_t *entries = TDB_NEW(arena, uint32_t, matrix->config_count);
    for (uint32_t left = list->length; entries != NULL && left > 0; left--) {
        if (list->configs[left - 1] != TDB_NO_NAME) {
            entries[list->configs[left - 1]] = left;
        }
    }
    return entries;
}

/* Adds a row of the configs that cover the problem, unless a listed one does. */
static void add_row(const tdb_sample *sample, double threshold, const uint32_t *entries,
                    uint32_t *covered_counts, tdb_buffer *items, tdb_sets *rows) {
    bool is_covered = false;
    for (const tdb_timing *timing = sample->timings; timing < sample->timings + sample->count;
         timing++) {
        if (tdb_covers(sample, timing->tflops, threshold)) {
            covered_counts[timing->config]++;
            is_covered = is_covered || entries[timing->config] != 0;
            tdb_buffer_add(items, &timing->config, sizeof timing->config);
        }
    }
    if (is_covered) {
        tdb_buffer_truncate(items, rows->starts[rows->count] * sizeof(uint32_t));
    } else {
        rows->starts[++rows->count] = (uint32_t)TDB_ITEM_COUNT(uint32_t, *items);
    }
}

static tdb_status append(const tdb_matrix *matrix, const tdb_cover *cover,
                         const uint32_t *covered_counts, tdb_arena *scratch, tdb_list *list,
                         tdb_error *error) {
    uint64_t *keys = TDB_NEW(scratch, uint64_t, cover->size);
    if (keys == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (uint32_t position = 0; position < cover->size; position++) {
        keys[position] = (uint64_t)(UINT32_MAX - covered_counts[cover->columns[position]]) << 32 |
                         cover->columns[position];
    }
    qsort(keys, cover->size, sizeof *keys, tdb_compare_u64);
    for (uint32_t position = 0; position < cover->size; position++) {
        list->configs[list->length] = (uint32_t)keys[position];
        list->texts[list->length++] = matrix->configs[(uint32_t)keys[position]].text;
    }
    list->gap = cover->size - cover->bound;
    return TDB_OK;
}

static tdb_status extend(const tdb_matrix *matrix, tdb_cover_options options, tdb_arena *scratch,
                         tdb_buffer *items, tdb_list *list, tdb_error *error) {
    const uint32_t *entries = find_entries(matrix, list, scratch);
    uint32_t *covered_counts = TDB_NEW(scratch, uint32_t, matrix->config_count);
    tdb_sets rows = {.starts = TDB_NEW(scratch, uint32_t, matrix->count + 1)};
    if (entries == NULL || covered_counts == NULL || rows.starts == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t number = 0; number < matrix->count; number++) {
        add_row(&matrix->samples[number], options.threshold, entries, covered_counts, items, &rows);
    }
    TDB_TRY(tdb_buffer_status(items, error));
    rows.items = TDB_ITEMS(uint32_t, *items);
    tdb_cover cover;
    TDB_TRY(tdb_cover_solve(rows, (uint32_t)matrix->config_count, options.node_limit, scratch,
                            &cover, error));
    return append(matrix, &cover, covered_counts, scratch, list, error);
}

tdb_status tdb_list_build(const tdb_matrix *matrix, tdb_seed seed, tdb_cover_options options,
                          tdb_arena *arena, tdb_list *list, tdb_error *error) {
    const size_t room = seed.length + matrix->count;
    *list = (tdb_list){TDB_NEW(arena, const char *, room),
                       TDB_NEW(arena, uint32_t, room),
                       seed.length,
                       TDB_NEW(arena, uint32_t, seed.length),
                       seed.length,
                       0};
    if (list->texts == NULL || list->configs == NULL || list->seed_entries == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (uint32_t entry = 0; entry < seed.length; entry++) {
        list->texts[entry] = tdb_table_config(seed.table, entry);
        list->configs[entry] = tdb_matrix_find_config(matrix, list->texts[entry]);
        list->seed_entries[entry] = entry;
    }
    tdb_arena scratch = {0};
    tdb_buffer items = {0};
    const tdb_status status = extend(matrix, options, &scratch, &items, list, error);
    tdb_arena_free(&scratch);
    tdb_buffer_free(&items);
    return status;
}

tdb_status tdb_list_order_as_portfolio(const tdb_matrix *matrix, tdb_list *list, tdb_arena *arena,
                                       tdb_error *error) {
    const uint32_t *entries = find_entries(matrix, list, arena);
    bool *listed = TDB_NEW(arena, bool, matrix->config_count);
    uint32_t *places = TDB_NEW(arena, uint32_t, list->length); /* each entry's new one, plus 1 */
    uint32_t *configs = TDB_NEW(arena, uint32_t, list->length);
    const char **texts = TDB_NEW(arena, const char *, list->length);
    if (entries == NULL || listed == NULL || places == NULL || configs == NULL || texts == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t config = 0; config < matrix->config_count; config++) {
        listed[config] = entries[config] != 0;
    }
    size_t count = 0;
    TDB_TRY(tdb_portfolio(matrix, listed, list->length, configs, &count, error));
    for (uint32_t place = 0; place < count; place++) {
        places[entries[configs[place]] - 1] = place + 1;
    }
    for (uint32_t entry = 0; entry < list->length; entry++) {
        const uint32_t place = places[entry] != 0 ? places[entry] - 1 : (uint32_t)count++;
        configs[place] = list->configs[entry];
        texts[place] = list->texts[entry];
        if (entry < list->seed_length) {
            list->seed_entries[entry] = place;
        }
    }
    list->configs = configs;
    list->texts = texts;
    return TDB_OK;
}

static size_t fill_subset(const tdb_sample *sample, const uint32_t *entries, double threshold,
                          uint32_t *subset) {
    size_t count = 0;
    for (const tdb_timing *timing = sample->timings; timing < sample->timings + sample->count;
         timing++) {
        if (entries[timing->config] != 0 && tdb_covers(sample, timing->tflops, threshold)) {
            subset[count++] = entries[timing->config] - 1;
        }
    }
    return count;
}

tdb_status tdb_list_subsets(const tdb_matrix *matrix, const tdb_list *list, double threshold,
                            tdb_arena *arena, tdb_list_subset **subsets, tdb_error *error) {
    const uint32_t *entries = find_entries(matrix, list, arena);
    uint32_t *found = TDB_NEW(arena, uint32_t, list->length);
    *subsets = TDB_NEW(arena, tdb_list_subset, matrix->count);
    if (entries == NULL || found == NULL || *subsets == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t number = 0; number < matrix->count; number++) {
        const size_t count = fill_subset(&matrix->samples[number], entries, threshold, found);
        const void *kept =
            tdb_arena_copy(arena, (tdb_text){(const char *)found, count * sizeof *found});
        if (kept == NULL) {
            return TDB_FAIL_MEMORY(error);
        }
        (*subsets)[number] = (tdb_list_subset){&matrix->samples[number].problem, kept, count};
    }
    return TDB_OK;
}
