/* Searches a family's files as if they were merged. */
#include "libraries/aiter/lookup/search.h"

bool tdb_aiter_searches(const tdb_aiter_search *search, const tdb_keyed_table *table) {
    return tdb_keyed_info(table)->cus == search->cus &&
           search->is_replaced == ((table->flags & TDB_AITER_REPLACES) != 0);
}

static void add_try(tdb_aiter_tries *tries, int64_t size) {
    for (size_t position = 0; position < tries->count; position++) {
        if (tries->sizes[position] == size) {
            return;
        }
    }
    tries->sizes[tries->count++] = size;
}

static int64_t pad_finely(int64_t size) {
    int64_t step = size <= 4096 ? 64 : 128;
    step = size <= 1024 ? 32 : step;
    step = size <= 256 ? 16 : step;
    return tdb_divide_up(size, step) * step;
}

tdb_aiter_tries tdb_aiter_list_tries(const tdb_aiter_key *key) {
    const int64_t size = tdb_aiter_size(key);
    tdb_aiter_tries tries = {{size}, 1};
    if (key->family == TDB_AITER_FMOE) {
        add_try(&tries, size == 131072 ? 32768 : size);
    } else if (!tdb_aiter_has_column(key->family, TDB_AITER_B)) {
        add_try(&tries, pad_finely(size));
        add_try(&tries, size > 8192 && key->values[TDB_AITER_N] > 4096
                            ? 8192
                            : tdb_power_of_two_above(size));
    }
    return tries;
}

bool tdb_aiter_row_is_of(const tdb_keyed_row *row, const char *back_end) {
    tdb_text config = tdb_text_of(tdb_keyed_config(row));
    tdb_text setting = tdb_text_take(&config, ',');
    tdb_text_take(&setting, '=');
    return tdb_text_is(setting, back_end);
}

typedef void (*row_visitor)(const tdb_aiter_search *search, const tdb_keyed_row *row,
                            tdb_keyed_row *kept);

static void visit_rows(const tdb_aiter_search *search, int64_t size, row_visitor visit,
                       tdb_keyed_row *kept) {
    const tdb_keyed_tables tables = tdb_aiter_tables(search->all, search->arch, search->key.family);
    const uint64_t stem = tdb_aiter_stem(&search->key);
    for (const tdb_keyed_table *table = tables.items; table < tables.items + tables.count;
         table++) {
        const tdb_keyed_run run = tdb_aiter_searches(search, table)
                                      ? tdb_keyed_find(table, stem, size)
                                      : (tdb_keyed_run){0};
        for (size_t position = run.first; position < run.end; position++) {
            const tdb_keyed_row row = tdb_keyed_row_at(table, position);
            if ((row.kind & TDB_AITER_IS_DROPPED) == 0) {
                visit(search, &row, kept);
            }
        }
    }
}

/* Keeps the winner, and after it a repeat. A MoE's search ignores the activation. */
static void keep_first(const tdb_aiter_search *search, const tdb_keyed_row *row,
                       tdb_keyed_row *kept) {
    if (search->key.family != TDB_AITER_FMOE &&
        (row->kind & TDB_AITER_KIND_VALUE) != tdb_aiter_kind(&search->key)) {
        return;
    }
    if (kept[0].table == NULL) {
        kept[0] = *row;
    } else if (row->kind == kept[0].kind && !(row->kind & TDB_AITER_IS_TAGGED) &&
               (row->table != kept[0].table || !tdb_same(row->text, kept[0].text))) {
        const bool is_faster = row->time < kept[0].time;
        kept[1] = is_faster ? kept[0] : *row;
        kept[0] = is_faster ? *row : kept[0];
    }
}

tdb_keyed_row tdb_aiter_find_row(const tdb_aiter_search *search, int64_t size,
                                 tdb_keyed_row *repeat) {
    tdb_keyed_row kept[2] = {{0}};
    visit_rows(search, size, keep_first, kept);
    *repeat = kept[1];
    return kept[0];
}

static void keep_last(const tdb_aiter_search *search, const tdb_keyed_row *row,
                      tdb_keyed_row *kept) {
    const bool is_slower_repeat =
        kept->table != NULL && row->kind == kept->kind && !(row->time < kept->time);
    if (!is_slower_repeat &&
        (search->key.family != TDB_AITER_A8W8_BPRESHUFFLE || tdb_aiter_row_is_of(row, "ck"))) {
        *kept = *row;
    }
}

tdb_keyed_row tdb_aiter_find_last(const tdb_aiter_search *search, int64_t size) {
    tdb_keyed_row kept = {0};
    visit_rows(search, size, keep_last, &kept);
    return kept;
}

static tdb_aiter_tries list_compiled_tries(const tdb_aiter_key *key) {
    if (key->family == TDB_AITER_A8W8_BPRESHUFFLE) {
        return tdb_aiter_list_tries(key);
    }
    const int64_t size = tdb_aiter_size(key);
    tdb_aiter_tries tries = {{size}, 1};
    if (size > 1 && size <= 16) {
        add_try(&tries, 16);
    } else if (size <= 20480) {
        add_try(&tries, size <= 16384 ? tdb_power_of_two_above(size) : 20480);
    }
    return tries;
}

tdb_keyed_row tdb_aiter_find_compiled(const tdb_aiter_search *search) {
    const tdb_aiter_tries tries = list_compiled_tries(&search->key);
    tdb_keyed_row row = {0};
    for (size_t position = 0; row.table == NULL && position < tries.count; position++) {
        row = tdb_aiter_find_last(search, tries.sizes[position]);
    }
    return row;
}
