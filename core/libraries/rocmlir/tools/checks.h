/* The quirks of rocMLIR's lookup, where they affect the given lists. */
#ifndef TDB_ROCMLIR_CHECKS_H
#define TDB_ROCMLIR_CHECKS_H

#include "libraries/findings.h"

tdb_status tdb_rocmlir_check(const void *index, tdb_findings *findings, tdb_error *error);

#endif
