/* Gives each measured bucket its winner, unless the shipped row is as good within the noise. */
#ifndef TDB_ROCPRIM_REVISION_H
#define TDB_ROCPRIM_REVISION_H

#include "libraries/library_tools.h"

tdb_status tdb_rocprim_revise(tdb_revision *revision);

#endif
