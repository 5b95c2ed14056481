/* Coverage for people. */
#ifndef TDB_COMMANDS_COVERAGE_TEXT_H
#define TDB_COMMANDS_COVERAGE_TEXT_H

#include "analysis/coverage.h"
#include "commands/page.h"

/* Writes into the empty `text` what tells a lender from its borrower: "gfx1103", "f16", or both. */
void tdb_describe_lender(const tdb_device *device, const tdb_problem *column,
                         const tdb_table_info *table, tdb_buffer *text);

/* `text` is empty, and is room to work in. */
void tdb_write_coverage_text(const tdb_coverage *coverage, tdb_buffer *text, tdb_page *page);

#endif
