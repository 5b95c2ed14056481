/* A BLAS library's coverage on one screen: products by the common types. */
#ifndef TDB_COMMANDS_COVERAGE_OVERVIEW_H
#define TDB_COMMANDS_COVERAGE_OVERVIEW_H

#include "analysis/coverage.h"
#include "commands/page.h"

/* Takes the result of tdb_coverage_of_products. `text` is empty, and is room to work in. */
void tdb_write_coverage_overview(const tdb_coverage *coverage, tdb_buffer *text, tdb_page *page);

#endif
