/* Problems in any dialect, from an argument or a file. */
#ifndef TDB_WORKLOADS_PROBLEMS_H
#define TDB_WORKLOADS_PROBLEMS_H

#include "support/host.h"
#include "workloads/record.h"

tdb_status tdb_read_problem_line(tdb_text line, tdb_record_sink *sink);

/* Reads lines of any dialects, or a table. Blank lines and # comments are skipped. */
tdb_status tdb_read_problem_file(const tdb_host *host, const char *path, tdb_record_sink *sink);

#endif
