/* What changes in the picks from one database to another. */
#ifndef TDB_ANALYSIS_DIFF_H
#define TDB_ANALYSIS_DIFF_H

#include "analysis/changes.h"

const char *tdb_change_kind_name(tdb_change_kind kind);

tdb_status tdb_diff_run(tdb_diff *diff, tdb_arena *arena, tdb_error *error);

void tdb_diff_free(tdb_diff *diff);

#endif
