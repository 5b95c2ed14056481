/* Builds the columns through which sorted rows are searched. */
#include "libraries/hipblaslt/lookup/column.h"

/* The first column in which a row starts a new run. */
static size_t first_change(const tdb_logic_row *rows, uint32_t row) {
    size_t column = 0;
    while (row > 0 && column < TDB_LOGIC_K &&
           rows[row].size[column] == rows[row - 1].size[column]) {
        column++;
    }
    return column;
}

bool tdb_columns_fill(tdb_column columns[TDB_LOGIC_COLUMNS], const tdb_logic_row *rows,
                      uint32_t count, tdb_arena *arena) {
    size_t changes[TDB_LOGIC_COLUMNS] = {0};
    for (uint32_t row = 0; row < count; row++) {
        changes[first_change(rows, row)]++;
    }
    for (size_t column = 0, runs = 0; column < TDB_LOGIC_COLUMNS; column++) {
        runs += changes[column];
        columns[column].values = TDB_NEW(arena, int64_t, runs);
        columns[column].starts = TDB_NEW(arena, uint32_t, column < TDB_LOGIC_K ? runs + 1 : 0);
        if (columns[column].values == NULL || columns[column].starts == NULL) {
            return false;
        }
    }
    for (uint32_t row = 0; row < count; row++) {
        for (size_t column = first_change(rows, row); column < TDB_LOGIC_COLUMNS; column++) {
            columns[column].values[columns[column].count++] = rows[row].size[column];
        }
        for (size_t column = 0; column < TDB_LOGIC_K; column++) {
            columns[column].starts[columns[column].count] = columns[column + 1].count;
        }
    }
    return true;
}

void tdb_columns_row(const tdb_column columns[TDB_LOGIC_COLUMNS], uint32_t row,
                     int64_t size[TDB_LOGIC_COLUMNS]) {
    size[TDB_LOGIC_K] = columns[TDB_LOGIC_K].values[row];
    for (size_t left = TDB_LOGIC_K; left > 0; left--) {
        const tdb_column *column = &columns[left - 1];
        uint32_t run = 0;
        for (uint32_t count = column->count; count > 1; count -= count / 2) {
            run += ~tdb_mask_if_less(row, column->starts[run + count / 2]) & count / 2;
        }
        size[left - 1] = column->values[run];
        row = run;
    }
}
