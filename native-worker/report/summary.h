/* What became of each problem, for people or as JSON. */
#ifndef TDB_WORKER_REPORT_SUMMARY_H
#define TDB_WORKER_REPORT_SUMMARY_H

#include "report/entry.h"

tdb_status tdb_summary_add(tdb_summary *summary, const tdb_tuning *tuning);

/* Into the invocation's output. A finished problem with no sound winner makes the exit status 1. */
void tdb_summary_write(tdb_summary *summary, const tdb_results *results, double seconds);

void tdb_summary_free(tdb_summary *summary);

#endif
