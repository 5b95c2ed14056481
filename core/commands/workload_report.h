/* What every report on a workload says of its reading: what was skipped, ignored and assumed. */
#ifndef TDB_COMMANDS_WORKLOAD_REPORT_H
#define TDB_COMMANDS_WORKLOAD_REPORT_H

#include "commands/page.h"
#include "support/host.h"
#include "workloads/workload.h"

/* As in "12.5 us" or "3.20 s". */
void tdb_describe_time(double microseconds, tdb_buffer *out);

/* A dash for 0. `text` is for its own use. */
void tdb_write_time_cell(double microseconds, tdb_buffer *text, tdb_page *page);

void tdb_write_names_json(const char *key, const tdb_names *names, tdb_buffer *out);

/* Adds members to an object. */
void tdb_write_workload_json(const tdb_workload *workload, tdb_buffer *out);

void tdb_write_workload_text(const tdb_workload *workload, tdb_buffer *text, tdb_page *page);

/* Prints the same as messages, for a run that shows no report with it. */
void tdb_tell_losses(const tdb_host *host, const tdb_workload *workload);

#endif
