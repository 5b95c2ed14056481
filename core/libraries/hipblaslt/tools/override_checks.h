/* The defects of overrides that show only beside the installed tables. */
#ifndef TDB_HIPBLASLT_OVERRIDE_CHECKS_H
#define TDB_HIPBLASLT_OVERRIDE_CHECKS_H

#include "libraries/findings.h"
#include "libraries/hipblaslt/lookup/index.h"

tdb_status tdb_check_overrides(const tdb_hipblaslt_index *index, tdb_findings *findings,
                               tdb_error *error);

#endif
