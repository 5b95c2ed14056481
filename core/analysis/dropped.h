#ifndef TDB_ANALYSIS_DROPPED_H
#define TDB_ANALYSIS_DROPPED_H

#include "support/host.h"

/* Warns of every config that a table of `before` has, and its version in `after` lacks. */
tdb_status tdb_report_dropped_configs(const tdb_host *host, const tdb_db *before,
                                      const tdb_db *after, tdb_error *error);

#endif
