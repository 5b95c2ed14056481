/* A table's cells: its rows with one M and N. The kd-tree crashes on one with no row of batch 1. */
#ifndef TDB_HIPBLASLT_GRID_SCAN_H
#define TDB_HIPBLASLT_GRID_SCAN_H

#include "libraries/hipblaslt/tools/logic.h"

/* Starts as {0}. A Range table has no cells. */
typedef struct {
    size_t cell_count;
    tdb_buffer batches; /* of int64_t, ascending */
    tdb_buffer holes;   /* of tdb_logic_row: the first of each cell with no row of batch 1 */
} tdb_grid_scan;

/* Call tdb_grid_scan_free whether or not this succeeds. */
tdb_status tdb_scan_grid(const tdb_logic *logic, tdb_grid_scan *scan, tdb_error *error);
void tdb_grid_scan_free(tdb_grid_scan *scan);

#endif
