/* Sorted rows, column by column. */
#ifndef TDB_HIPBLASLT_COLUMN_H
#define TDB_HIPBLASLT_COLUMN_H

#include "libraries/hipblaslt/lookup/table.h"
#include "support/arena.h"

/* A value for each run of rows that agree up to this column. The runs of the N column are the
 * cells; the K column has a value for every row. */
typedef struct {
    int64_t *values;
    uint32_t *starts; /* where each run starts in the next column; and where the last ends */
    uint32_t count;
} tdb_column;

/* False when memory runs out. */
bool tdb_columns_fill(tdb_column columns[TDB_LOGIC_COLUMNS], const tdb_logic_row *rows,
                      uint32_t count, tdb_arena *arena);

void tdb_columns_row(const tdb_column columns[TDB_LOGIC_COLUMNS], uint32_t row,
                     int64_t size[TDB_LOGIC_COLUMNS]);

/* All ones when `left` is less, for numbers whose difference fits. Compilers turn a comparison into
 * a branch, which a search mispredicts half of the time. */
static inline uint32_t tdb_mask_if_less(int64_t left, int64_t right) {
    return 0 - (uint32_t)((uint64_t)(left - right) >> 63);
}

/* The first of these values that is at least `wanted`, else the last. */
static inline uint32_t tdb_round_up(const int64_t *values, uint32_t first, uint32_t end,
                                    int64_t wanted) {
    for (uint32_t count = end - first; count > 1; count -= count / 2) {
        first += tdb_mask_if_less(values[first + count / 2 - 1], wanted) & count / 2;
    }
    return first;
}

#endif
