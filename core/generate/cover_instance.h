/* What is left of a set cover at one node of the search, and the ways to shrink it. */
#ifndef TDB_GENERATE_COVER_INSTANCE_H
#define TDB_GENERATE_COVER_INSTANCE_H

#include "generate/cover_sets.h"

typedef struct {
    tdb_arena arena;
    tdb_sets rows;
    tdb_sets columns;
    uint32_t *names; /* each column's number in the whole problem */
    double *prices;  /* each row's Lagrange multiplier */
    double *costs;   /* each column's reduced cost */
    /* What the next restriction leaves out. */
    bool *row_gone;
    bool *column_gone;
    bool has_empty_row;
} tdb_instance;

static inline uint32_t tdb_set_size(const tdb_sets *sets, uint32_t number) {
    return sets->starts[number + 1] - sets->starts[number];
}

/* Loops `item`, a pointer, over one set. */
#define TDB_FOR_ITEMS(item, sets, number)                                                          \
    for (const uint32_t *(item) = (sets).items + (sets).starts[number],                            \
                        *end_of_##item = (sets).items + (sets).starts[(number) + 1];               \
         (item) < end_of_##item; (item)++)

/* Copies what is not gone into `result`, whose arena the caller frees, and shrinks it: a column
 * that alone covers a row is appended to `taken`, and dominated rows and columns go. False when
 * memory runs out. Of `source`, only the rows, the column count, names, prices and flags are read.
 */
bool tdb_instance_reduce(const tdb_instance *source, tdb_instance *result, uint32_t *taken,
                         uint32_t *taken_count);

/* Marks a column, and the rows that it covers, as gone. */
void tdb_instance_take(tdb_instance *instance, uint32_t column);

#endif
