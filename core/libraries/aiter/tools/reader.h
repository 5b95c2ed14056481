/* AITER's tuned CSV files. */
#ifndef TDB_AITER_TOOLS_READER_H
#define TDB_AITER_TOOLS_READER_H

#include "libraries/aiter/tools/columns.h"
#include "libraries/hooks/reading.h"

/* The time of a row that has none. AITER's merge ranks such a row last. */
#define TDB_AITER_NO_TIME 1e30F

static inline bool tdb_aiter_is_time(float time) {
    return time > 0 && time < TDB_AITER_NO_TIME;
}

bool tdb_aiter_wants(const char *path);
bool tdb_aiter_claims(const tdb_source_file *file);
tdb_status tdb_aiter_read(const tdb_source_file *file);

/* A stored row under its table's header. Both are separated by commas. */
typedef struct {
    tdb_row header, cells;
} tdb_aiter_cells;

void tdb_aiter_split(const tdb_keyed_row *row, tdb_aiter_cells *split);

/* The cell of the first of the blank-separated names. Its start is NULL when no column has one. */
tdb_text tdb_aiter_cell(const tdb_aiter_cells *split, const char *names);

#endif
