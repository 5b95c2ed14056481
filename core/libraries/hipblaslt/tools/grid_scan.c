/* Groups a table's rows into cells, to find those with no row of batch 1. */
#include "libraries/hipblaslt/tools/grid_scan.h"

static int compare_cells(const tdb_logic_row *first, const tdb_logic_row *second) {
    const int order = TDB_ORDER(first->size[TDB_LOGIC_M], second->size[TDB_LOGIC_M]);
    return order != 0 ? order : TDB_ORDER(first->size[TDB_LOGIC_N], second->size[TDB_LOGIC_N]);
}

static int compare_rows(const void *left, const void *right) {
    const tdb_logic_row *first = left;
    const tdb_logic_row *second = right;
    const int order = compare_cells(first, second);
    return order != 0 ? order : TDB_ORDER(first->source.position, second->source.position);
}

static int compare_numbers(const void *left, const void *right) {
    return TDB_ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

static void find_cells(const tdb_logic_row *rows, size_t count, tdb_grid_scan *scan) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool has_single = false;
        for (; end < count && compare_cells(&rows[first], &rows[end]) == 0; end++) {
            has_single |= rows[end].size[TDB_LOGIC_BATCH] == 1;
            tdb_buffer_add(&scan->batches, &rows[end].size[TDB_LOGIC_BATCH], sizeof(int64_t));
        }
        scan->cell_count++;
        if (!has_single) {
            tdb_buffer_add(&scan->holes, &rows[first], sizeof *rows);
        }
    }
}

static void keep_distinct(tdb_buffer *numbers) {
    tdb_buffer_sort(numbers, sizeof(int64_t), compare_numbers);
    int64_t *items = TDB_ITEMS(int64_t, *numbers);
    size_t kept = 0;
    for (size_t position = 0; position < TDB_ITEM_COUNT(int64_t, *numbers); position++) {
        if (kept == 0 || items[kept - 1] != items[position]) {
            items[kept++] = items[position];
        }
    }
    tdb_buffer_truncate(numbers, kept * sizeof *items);
}

tdb_status tdb_scan_grid(const tdb_logic *logic, tdb_grid_scan *scan, tdb_error *error) {
    if (logic->row_count == 0 || logic->kind == TDB_RANGE) {
        return TDB_OK;
    }
    tdb_buffer rows = {0};
    tdb_buffer_add(&rows, logic->rows, logic->row_count * sizeof *logic->rows);
    tdb_buffer_sort(&rows, sizeof *logic->rows, compare_rows);
    find_cells(TDB_ITEMS(tdb_logic_row, rows), TDB_ITEM_COUNT(tdb_logic_row, rows), scan);
    keep_distinct(&scan->batches);
    const bool failed = rows.failed || scan->batches.failed || scan->holes.failed;
    tdb_buffer_free(&rows);
    return failed ? TDB_FAIL_MEMORY(error) : TDB_OK;
}

void tdb_grid_scan_free(tdb_grid_scan *scan) {
    tdb_buffer_free(&scan->batches);
    tdb_buffer_free(&scan->holes);
}
