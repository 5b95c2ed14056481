/* Findings as SARIF 2.1.0, which review tools read. */
#ifndef TDB_COMMANDS_CHECK_SARIF_H
#define TDB_COMMANDS_CHECK_SARIF_H

#include "analysis/check.h"

void tdb_write_sarif(const tdb_check *check, tdb_buffer *out);

#endif
