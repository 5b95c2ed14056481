/* Cuts the sizes into boxes of one kernel each, as a GridBased table does: along M, then along N in
 * each range of M, and then along K in each cell. */
#ifndef TDB_GENERATE_GRID_CUTS_H
#define TDB_GENERATE_GRID_CUTS_H

#include "libraries/hooks/overrides.h"

typedef enum {
    TDB_FOR_FITTING,  /* the rows are made from these sizes */
    TDB_FOR_CHOOSING, /* these tell which of the tables is large enough */
    TDB_FOR_JUDGING,  /* and these, which nothing else has seen, give its loss */
    TDB_GRID_ROLE_COUNT,
} tdb_grid_role;

/* Measured sizes. A kernel that failed at one, or was not timed there, has a share of 0. */
typedef struct {
    const tdb_grid_point *points; /* their kernels mean nothing */
    const uint8_t *roles;
    size_t count;
    const float
        *shares; /* of each size's best speed: a row for each size, a column for each kernel */
    size_t kernel_count;
} tdb_grid_samples;

typedef struct tdb_grid_cutter tdb_grid_cutter;

/* It borrows the samples, and the caller frees it. NULL when memory runs out. */
tdb_grid_cutter *tdb_grid_cutter_open(const tdb_grid_samples *samples);

void tdb_grid_cutter_add_kernel(tdb_grid_cutter *cutter, uint32_t kernel);

/* Adds the rows for which the sizes' summed loss, and `price` for each row, is least. */
void tdb_cut_grid(const tdb_grid_cutter *cutter, double price, tdb_buffer *rows);

#endif
