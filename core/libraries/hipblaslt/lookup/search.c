/* Finds a branch's rows for a size: by equality, by range or by distance. */
#include "libraries/hipblaslt/lookup/search.h"

#include <float.h>
#include <math.h>

#include "libraries/hipblaslt/lookup/rules.h"

static uint32_t find_equal(const tdb_branch *branch, const int64_t *size) {
    uint32_t run = 0;
    uint32_t end = branch->columns[TDB_LOGIC_M].count;
    for (const tdb_column *column = branch->columns;; column++, size++) {
        run = tdb_round_up(column->values, run, end, *size);
        if (column->values[run] != *size) {
            return TDB_NO_ROW;
        }
        if (column == &branch->columns[TDB_LOGIC_K]) {
            return run;
        }
        end = column->starts[run + 1];
        run = column->starts[run];
    }
}

static uint32_t find_range(const tdb_branch *branch, const int64_t *size) {
    for (uint32_t row = 0; row < branch->row_count; row++) {
        const int64_t *ends = branch->rows[row].size;
        size_t column = 0;
        while (column < TDB_LOGIC_COLUMNS && ends[2 * column] <= size[column] &&
               (ends[2 * column + 1] == -1 || size[column] <= ends[2 * column + 1])) {
            column++;
        }
        if (column == TDB_LOGIC_COLUMNS) {
            return row;
        }
    }
    return TDB_NO_ROW;
}

/* One column's part of a distance. Ratio's is a factor, which orders rows as its logarithm does. */
static double term_of(unsigned kind, int64_t asked, int64_t listed) {
    const double larger = (double)(asked > listed ? asked : listed);
    const double smaller = (double)(asked > listed ? listed : asked);
    if (kind == TDB_RATIO) {
        return smaller > 0 ? larger / smaller : DBL_MAX;
    }
    return kind == TDB_EUCLIDEAN ? (larger - smaller) * (larger - smaller) : larger - smaller;
}

typedef struct {
    uint32_t row;
    double distance;
} nearest;

/* Returns whether a row further on in this direction can still be nearer. */
static bool consider(tdb_search *search, uint32_t row, nearest *best) {
    const tdb_logic_row *rows = search->branch->rows;
    const unsigned kind = search->branch->members->header.kind;
    const int64_t *size = search->request->size;
    const double m = term_of(kind, size[TDB_LOGIC_M], rows[row].size[TDB_LOGIC_M]);
    const double n = term_of(kind, size[TDB_LOGIC_N], rows[row].size[TDB_LOGIC_N]);
    const double k = term_of(kind, size[TDB_LOGIC_K], rows[row].size[TDB_LOGIC_K]);
    const double distance = kind == TDB_RATIO ? m * n * k : m + n + k;
    const bool has_best = best->row != TDB_NO_ROW;
    if (has_best && kind != TDB_RATIO && m >= best->distance && distance != 0) {
        return false;
    }
    const bool is_better = distance < best->distance || (has_best && distance == best->distance &&
                                                         rows[row].speed > rows[best->row].speed);
    if (is_better && tdb_search_accepts(search, row)) {
        *best = (nearest){row, distance};
    }
    return true;
}

static uint32_t find_nearest(tdb_search *search) {
    const tdb_branch *branch = search->branch;
    tdb_logic_row key = {.speed = HUGE_VAL};
    memcpy(key.size, search->request->size, sizeof search->request->size);
    uint32_t start = 0;
    for (uint32_t end = branch->row_count; start < end;) {
        const uint32_t middle = start + (end - start) / 2;
        if (tdb_compare_row_keys(&branch->rows[middle], &key, TDB_EUCLIDEAN) < 0) {
            start = middle + 1;
        } else {
            end = middle;
        }
    }
    nearest best = {TDB_NO_ROW, DBL_MAX};
    uint32_t row = start;
    while (row < branch->row_count && consider(search, row, &best)) {
        row++;
    }
    while (start > 0 && consider(search, start - 1, &best)) {
        start--;
    }
    return best.row;
}

void tdb_search_branch(tdb_search *search) {
    const unsigned kind = search->branch->members->header.kind;
    if (kind == TDB_GRID_BASED) {
        tdb_search_grid(search);
    } else if (tdb_kind_is_distance(kind)) {
        search->rows[0] = find_nearest(search);
        search->count = search->rows[0] != TDB_NO_ROW;
    } else if (kind == TDB_SINGLE) {
        search->rows[0] = 0;
        search->count = tdb_search_accepts(search, 0);
    } else {
        search->rows[0] =
            (kind == TDB_EQUALITY ? find_equal : find_range)(search->branch, search->request->size);
        search->count =
            search->rows[0] != TDB_NO_ROW && tdb_search_accepts(search, search->rows[0]);
    }
}
