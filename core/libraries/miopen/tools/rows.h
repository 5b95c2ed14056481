/* What MIOpen's records are for, and what is wrong with them. */
#ifndef TDB_MIOPEN_TOOLS_ROWS_H
#define TDB_MIOPEN_TOOLS_ROWS_H

#include "libraries/keyed/tools/surveying.h"

extern const tdb_keyed_words tdb_miopen_words;

tdb_status tdb_miopen_list_columns(const void *index, tdb_arena *arena, tdb_buffer *columns,
                                   tdb_error *error);

tdb_status tdb_miopen_check(const void *index, tdb_findings *findings, tdb_error *error);

#endif
