/* Copies what comes through some pipes into one log, a whole line at a time, and passes it on. */
#ifndef TDB_CLI_TAPPING_H
#define TDB_CLI_TAPPING_H

#include "support/buffer.h"

typedef struct {
    int descriptor;
    const char *hidden_start; /* of lines that go only into the log */
    uint64_t call_count;      /* the lines that were not passed on */
    int failure;              /* errno of the first write that failed */
} tdb_tap_log;

typedef struct {
    int from; /* -1 once it has ended */
    int to;   /* -1 for nowhere */
    tdb_buffer line;
    bool is_hidden; /* that line */
} tdb_tap;

/* Reads once. At the pipe's end, or when nobody takes what is passed on, it closes the tap. */
void tdb_tap_pump(tdb_tap *tap, tdb_tap_log *log);

/* May be called again. */
void tdb_tap_close(tdb_tap *tap, tdb_tap_log *log);

#endif
