/* Reads the .debug files of rocMLIR's tuningRunner, of every vintage, and of tunedb-worker. */
#ifndef TDB_GENERATE_DEBUG_READER_H
#define TDB_GENERATE_DEBUG_READER_H

#include "generate/measurements.h"

/* A last line that was cut short is reported and left out. Rows from an emulator are an error
 * unless they are allowed. */
tdb_status tdb_read_debug_file(const tdb_host *host, const char *path, bool allow_emulated,
                               tdb_measurements *measurements, tdb_error *error);

#endif
