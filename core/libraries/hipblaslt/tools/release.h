/* Installed tables do not state their release, so the files around them have to. */
#ifndef TDB_HIPBLASLT_RELEASE_H
#define TDB_HIPBLASLT_RELEASE_H

#include "libraries/hipblaslt/lookup/table.h"
#include "support/host.h"

/* Sets `release` and `never_forwards` for a master of rocBLAS, where they can be told. Returns
 * whether its folders are named after rocBLAS. */
bool tdb_find_release(const tdb_host *host, const char *master, tdb_table_place *place);

#endif
