/* Reads the .debug files of rocMLIR's tuningRunner, of every vintage, and of tunedb-worker. */
#ifndef TDB_GENERATE_DEBUG_READER_H
#define TDB_GENERATE_DEBUG_READER_H

#include "generate/debug_columns.h"
#include "generate/debug_writer.h"

/* A row as it was read. Its subject and config are numbers of the measurements' names. */
typedef struct {
    tdb_measurement measurement;
    const tdb_debug_columns *columns;
    const tdb_row *cells;
    uint64_t line;
} tdb_debug_row;

/* A row with no speed and no word of why is taken as invalid. */
tdb_run_status tdb_debug_row_status(const tdb_debug_row *row);

bool tdb_debug_row_is_verified(const tdb_debug_row *row);

typedef struct {
    bool allow_emulated; /* else a row from an emulator is an error */
    /* If set, gets each row in place of the measurements. */
    tdb_status (*visit)(void *state, const tdb_debug_row *row);
    void *state;
    tdb_buffer *json; /* if set, gets a file that turns out to be JSON */
} tdb_debug_options;

/* A last line that was cut short is reported and left out. */
tdb_status tdb_read_debug_file(const tdb_host *host, const char *path, tdb_debug_options options,
                               tdb_measurements *measurements, tdb_error *error);

#endif
