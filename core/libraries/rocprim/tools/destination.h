#ifndef TDB_ROCPRIM_DESTINATION_H
#define TDB_ROCPRIM_DESTINATION_H

#include "libraries/rocprim/tools/contenders.h"

/* Finds the base's table for a result's device and algorithm, or starts a new one. */
tdb_status tdb_choose_destination(const tdb_revision *revision, const tdb_rocprim_index *base,
                                  const tdb_result *result, tdb_destination *destination);

#endif
