/* Causes that many of a workload's misses share. */
#ifndef TDB_ANALYSIS_MISSES_H
#define TDB_ANALYSIS_MISSES_H

#include "analysis/audit.h"

/* Adds a warning to the workload for each cause of misses. */
tdb_status tdb_explain_misses(tdb_audit *audit, tdb_error *error);

#endif
