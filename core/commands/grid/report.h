/* A grid's size and loss, for people or as JSON. */
#ifndef TDB_COMMANDS_GRID_REPORT_H
#define TDB_COMMANDS_GRID_REPORT_H

#include "commands/grid/measured_grid.h"

void tdb_write_grid_report(const tdb_measured_grid *grid, bool is_json, tdb_buffer *out);

#endif
