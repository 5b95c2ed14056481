/* What shows only in a header's text: its tags, and its list of targets. */
#ifndef TDB_ROCPRIM_HEADER_CHECKS_H
#define TDB_ROCPRIM_HEADER_CHECKS_H

#include "libraries/findings.h"
#include "libraries/rocprim/tools/header.h"

void tdb_check_header(const tdb_header *header, const char *path, tdb_findings *findings);

#endif
