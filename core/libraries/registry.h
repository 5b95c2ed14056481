/* The registry of lookup rules. Whatever uses it links every library. */
#ifndef TDB_LIBRARIES_REGISTRY_H
#define TDB_LIBRARIES_REGISTRY_H

#include "libraries/library.h"

/* NULL for an unknown name. */
const tdb_library *tdb_library_find(const char *name);

/* As tdb_open, but tdb_db_prepare has yet to be called. */
tdb_status tdb_open_lazily(tdb_bytes file, tdb_db **db, tdb_error *error);

#endif
