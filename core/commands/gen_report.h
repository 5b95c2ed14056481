/* What `gen` made: the lists, and the rows that it changed or kept. */
#ifndef TDB_COMMANDS_GEN_REPORT_H
#define TDB_COMMANDS_GEN_REPORT_H

#include "commands/arguments.h"

/* `reports` are tdb_list_reports, and `changes` tdb_row_changes. */
void tdb_write_gen_report(tdb_invocation *run, const tdb_buffer *reports, const tdb_buffer *changes,
                          size_t left_out_count);

#endif
