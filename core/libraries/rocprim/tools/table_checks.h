/* What shows in all of an algorithm's tables together. */
#ifndef TDB_ROCPRIM_TABLE_CHECKS_H
#define TDB_ROCPRIM_TABLE_CHECKS_H

#include "libraries/findings.h"

tdb_status tdb_rocprim_check(const void *opened, tdb_findings *findings, tdb_error *error);

#endif
