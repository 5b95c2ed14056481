/* `tunedb tune --grid KIND`. */
#ifndef TDB_COMMANDS_TUNE_GRID_H
#define TDB_COMMANDS_TUNE_GRID_H

#include "commands/tune/tuner.h"

/* Times the installed kernels at a grid's points, and writes an overlay with a GridBased table. */
tdb_status tdb_tune_grid(tdb_tuner *tuner);

#endif
