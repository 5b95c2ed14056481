/* The defects that show only in all logic files together. */
#ifndef TDB_HIPBLASLT_TABLE_CHECKS_H
#define TDB_HIPBLASLT_TABLE_CHECKS_H

#include "libraries/findings.h"
#include "libraries/hipblaslt/lookup/index.h"

tdb_status tdb_hipblaslt_check(const void *opened, tdb_findings *findings, tdb_error *error);

/* Finds the rows that lose to another table. */
void tdb_check_shadows(const tdb_hipblaslt_index *index, tdb_findings *findings);

#endif
