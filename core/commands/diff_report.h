#ifndef TDB_COMMANDS_DIFF_REPORT_H
#define TDB_COMMANDS_DIFF_REPORT_H

#include "analysis/comparison.h"
#include "analysis/diff.h"
#include "commands/command.h"

/* Lists up to `most` changed answers: the worst, and otherwise some of each device's. */
void tdb_write_diff_page(const tdb_diff *diff, size_t most, tdb_page *page);

/* Lists up to `most` changed answers for each device. Flushes as it goes. */
tdb_status tdb_write_diff_json(tdb_invocation *run, const tdb_diff *diff, size_t most);

#endif
