/* Installed tables do not state their release, so the files around them have to. */
#ifndef TDB_HIPBLASLT_RELEASE_H
#define TDB_HIPBLASLT_RELEASE_H

#include "libraries/hipblaslt/lookup/table.h"
#include "libraries/hooks/installed.h"

/* Sets `release` and `never_forwards` for a master of rocBLAS, where they can be told. Returns
 * whether its folders are named after rocBLAS. */
bool tdb_find_release(const tdb_host *host, const char *master, tdb_table_place *place);

#define TDB_STAMP_SIZE 128

/* What the files around an installed hipBLASLt tell of its build. */
typedef struct {
    bool has_revision;
    char revision[TDB_STAMP_SIZE]; /* of its sources; Debian's is empty */
    bool needs_headers;            /* in an override file, as from version 1 on */
    char pytorch[TDB_STAMP_SIZE];  /* the version of the wheel that it is part of; else empty */
} tdb_build_stamps;

/* False, with `stamps` unchanged, unless the folder of tables is an installed hipBLASLt's. */
bool tdb_find_stamps(const tdb_host *host, const char *tables, tdb_build_stamps *stamps);

#endif
