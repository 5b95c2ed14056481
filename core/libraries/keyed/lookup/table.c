/* Validates keyed tables, and searches their rows. */
#include "libraries/keyed/lookup/table.h"

#include <stdlib.h>

enum {
    SIZE_AT = 8,
    NUMBER_AT = 12,
    LINE_AT = 16,
    TIME_AT = 20,
    CONFIG_AT = 24,
    KIND_AT = 26,
    TEXT_AT = 28,
};

static const uint8_t *row_bytes(const tdb_keyed_table *table, size_t position) {
    return table->rows + position * TDB_KEYED_ROW_SIZE;
}

static int compare_key(const uint8_t *row, uint64_t stem, int64_t size) {
    const int order = TDB_ORDER(tdb_load_u64(row), stem);
    return order != 0 ? order : TDB_ORDER((int64_t)tdb_load_u32(row + SIZE_AT), size);
}

static bool follows(const uint8_t *row, const uint8_t *before) {
    const int order = compare_key(row, tdb_load_u64(before), tdb_load_u32(before + SIZE_AT));
    return order > 0 ||
           (order == 0 && tdb_load_u32(row + NUMBER_AT) > tdb_load_u32(before + NUMBER_AT));
}

static bool rows_are_sound(const tdb_keyed_table *table, size_t text_size) {
    for (size_t position = 0; position < table->row_count; position++) {
        const uint8_t *row = row_bytes(table, position);
        if (tdb_load_u16(row + CONFIG_AT) >= tdb_keyed_info(table)->config_count ||
            tdb_load_u32(row + TEXT_AT) >= text_size ||
            (position > 0 && !follows(row, row - TDB_KEYED_ROW_SIZE))) {
            return false;
        }
    }
    return true;
}

static tdb_status open_table(const tdb_table *table, tdb_keyed_table *keyed, tdb_error *error) {
    static const uint32_t known[] = {TDB_PART_KEYED, TDB_PART_KEYED_ROWS, TDB_PART_KEYED_TEXT, 0};
    TDB_TRY(tdb_table_check_parts(table, known, error));
    const tdb_bytes header = tdb_table_part(table, TDB_PART_KEYED);
    const tdb_bytes rows = tdb_table_part(table, TDB_PART_KEYED_ROWS);
    const tdb_text text = tdb_table_text(table, TDB_PART_KEYED_TEXT);
    if (header.size != TDB_KEYED_HEADER_SIZE || rows.size % TDB_KEYED_ROW_SIZE != 0 ||
        text.length == 0 || text.start[text.length - 1] != '\0') {
        return TDB_FAIL_DAMAGED(error, "a keyed table is malformed");
    }
    *keyed = (tdb_keyed_table){.table = table,
                               .rows = rows.bytes,
                               .row_count = rows.size / TDB_KEYED_ROW_SIZE,
                               .heading = text.start,
                               .rank = tdb_load_u32(header.bytes),
                               .flags = tdb_load_u32(header.bytes + 4)};
    return rows_are_sound(keyed, text.length)
               ? TDB_OK
               : TDB_FAIL_DAMAGED(error, "a keyed table's rows are malformed");
}

static int compare_tables(const void *left, const void *right) {
    const tdb_keyed_table *first = left;
    const tdb_keyed_table *second = right;
    int order = tdb_table_compare_pools(tdb_keyed_info(first), tdb_keyed_info(second));
    order = order != 0 ? order : TDB_ORDER(first->rank, second->rank);
    return order != 0 ? order : TDB_ORDER(first->table, second->table);
}

tdb_status tdb_keyed_open(tdb_tables tables, tdb_arena *arena, const void **index,
                          tdb_error *error) {
    tdb_keyed_tables *opened = TDB_NEW(arena, tdb_keyed_tables, 1);
    tdb_keyed_table *items = TDB_NEW(arena, tdb_keyed_table, tables.count);
    TDB_TRY(opened != NULL && items != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    for (size_t position = 0; position < tables.count; position++) {
        TDB_TRY(open_table(&tables.tables[position], &items[position], error));
    }
    qsort(items, tables.count, sizeof *items, compare_tables);
    *opened = (tdb_keyed_tables){items, tables.count};
    *index = opened;
    return TDB_OK;
}

tdb_keyed_tables tdb_keyed_named(tdb_keyed_tables tables, const char *name) {
    size_t first = 0;
    for (size_t end = tables.count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (strcmp(tdb_keyed_info(&tables.items[middle])->name, name) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    tdb_keyed_tables named = {&tables.items[first], 0};
    while (first + named.count < tables.count &&
           tdb_same(tdb_keyed_info(&named.items[named.count])->name, name)) {
        named.count++;
    }
    return named;
}

tdb_keyed_row tdb_keyed_row_at(const tdb_keyed_table *table, size_t position) {
    const uint8_t *bytes = row_bytes(table, position);
    tdb_keyed_row row = {.table = table,
                         .stem = tdb_load_u64(bytes),
                         .size = tdb_load_u32(bytes + SIZE_AT),
                         .number = tdb_load_u32(bytes + NUMBER_AT),
                         .line = tdb_load_u32(bytes + LINE_AT),
                         .config = tdb_load_u16(bytes + CONFIG_AT),
                         .kind = tdb_load_u16(bytes + KIND_AT),
                         .text = table->heading + tdb_load_u32(bytes + TEXT_AT)};
    const uint32_t bits = tdb_load_u32(bytes + TIME_AT);
    memcpy(&row.time, &bits, sizeof row.time);
    return row;
}

/* The first row whose key is not below this one. */
static size_t find_first(const tdb_keyed_table *table, uint64_t stem, int64_t size) {
    size_t first = 0;
    for (size_t end = table->row_count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (compare_key(row_bytes(table, middle), stem, size) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

tdb_keyed_run tdb_keyed_find(const tdb_keyed_table *table, uint64_t stem, int64_t size) {
    return (tdb_keyed_run){find_first(table, stem, size), find_first(table, stem, size + 1)};
}

static tdb_keyed_row row_of_stem(const tdb_keyed_table *table, size_t position, uint64_t stem) {
    return position < table->row_count && tdb_load_u64(row_bytes(table, position)) == stem
               ? tdb_keyed_row_at(table, position)
               : (tdb_keyed_row){0};
}

tdb_keyed_row tdb_keyed_nearest(const tdb_keyed_table *table, uint64_t stem, int64_t size) {
    const size_t next = find_first(table, stem, size);
    const tdb_keyed_row above = row_of_stem(table, next, stem);
    const tdb_keyed_row below = next > 0 ? row_of_stem(table, next - 1, stem) : (tdb_keyed_row){0};
    if (above.table == NULL || below.table == NULL) {
        return above.table != NULL ? above : below;
    }
    const int order = TDB_ORDER(tdb_keyed_distance(&above, size), tdb_keyed_distance(&below, size));
    return order < 0 || (order == 0 && above.number < below.number) ? above : below;
}
