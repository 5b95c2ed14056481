/* Which fields a measured table stores of its problems. It names them, so that a file stays
 * readable when an operation gains a field. */
#ifndef TDB_BEST_LOOKUP_COLUMNS_H
#define TDB_BEST_LOOKUP_COLUMNS_H

#include "model/problem.h"
#include "store/table.h"

#define TDB_PART_COLUMNS TDB_TAG('K', 'E', 'Y', 'S')

/* Every row starts with its operation and its three types. */
#define TDB_LEADING_COLUMNS 4

/* A field that has no column has its default in every row. */
typedef struct {
    tdb_operation operation;
    uint8_t fields[TDB_MAX_FIELDS]; /* positions among the operation's */
    size_t count;
    uint64_t stored;  /* a bit for each of those positions */
    bool has_options; /* else the table was measured without regard to them */
} tdb_stored_columns;

void tdb_stored_columns_add(tdb_stored_columns *columns, size_t position);

/* Fails with TDB_ERROR_UNSUPPORTED on an operation or field that this version does not know. */
tdb_status tdb_stored_columns_open(const tdb_table *table, tdb_stored_columns *columns,
                                   tdb_error *error);

static inline size_t tdb_stored_value_count(const tdb_stored_columns *columns) {
    return TDB_LEADING_COLUMNS + columns->count;
}

/* The values of the problem's row. False when no row can be this problem, as a field that has no
 * column is not at its default. */
bool tdb_stored_values_of(const tdb_stored_columns *columns, const tdb_problem *problem,
                          int64_t values[TDB_LEADING_COLUMNS + TDB_MAX_FIELDS]);

/* The problem of a stored row, whose operation and types must be in range. */
void tdb_problem_of_row(const tdb_stored_columns *columns, const uint8_t *row,
                        tdb_problem *problem);

#endif
