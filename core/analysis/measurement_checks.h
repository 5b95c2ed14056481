/* Timings that disagree with each other, or that are too noisy to rank. */
#ifndef TDB_ANALYSIS_MEASUREMENT_CHECKS_H
#define TDB_ANALYSIS_MEASUREMENT_CHECKS_H

#include "libraries/library_tools.h"

tdb_status tdb_check_measurements(const tdb_host *host, const char *const *paths, size_t path_count,
                                  tdb_findings *findings, tdb_error *error);

#endif
