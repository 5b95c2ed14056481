/* Leaves out the findings that an earlier version of the sources had too. */
#ifndef TDB_ANALYSIS_BASELINE_H
#define TDB_ANALYSIS_BASELINE_H

#include "analysis/check.h"

/* A check, and the paths that its files' names start with. */
typedef struct {
    tdb_check *check;
    const char *const *roots;
    size_t root_count;
} tdb_checked_sources;

/* Findings are the same when only their lines and positions have moved. */
tdb_status tdb_drop_known_findings(tdb_checked_sources baseline, tdb_checked_sources present,
                                   tdb_error *error);

#endif
