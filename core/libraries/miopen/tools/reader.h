/* MIOpen's find-dbs and perf-dbs, as text. */
#ifndef TDB_MIOPEN_TOOLS_READER_H
#define TDB_MIOPEN_TOOLS_READER_H

#include "libraries/hooks/reading.h"

/* The roles of its two places. */
#define TDB_MIOPEN_SYSTEM_ROLE "system"
#define TDB_MIOPEN_USER_ROLE "user"

bool tdb_miopen_wants(const char *path);
bool tdb_miopen_claims(const tdb_source_file *file);
tdb_status tdb_miopen_read(const tdb_source_file *file);

#endif
