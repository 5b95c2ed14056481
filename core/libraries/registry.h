/* The registry of lookup rules. Whatever uses it links every library. */
#ifndef TDB_LIBRARIES_REGISTRY_H
#define TDB_LIBRARIES_REGISTRY_H

#include "libraries/library.h"

/* NULL for an unknown name. */
const tdb_library *tdb_library_find(const char *name);

#endif
