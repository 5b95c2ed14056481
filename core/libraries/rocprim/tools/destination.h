#ifndef TDB_ROCPRIM_DESTINATION_H
#define TDB_ROCPRIM_DESTINATION_H

#include "libraries/library_tools.h"
#include "libraries/rocprim/lookup/library.h"
#include "libraries/rocprim/tools/target_draft.h"

/* The table that some results go to. */
typedef struct {
    tdb_target_draft draft;
    const tdb_table *lender; /* whose rows its device got until now, if it is new; else NULL */
} tdb_destination;

/* Finds the base's table for a result's device and algorithm, or starts a new one. */
tdb_status tdb_choose_destination(const tdb_revision *revision, const tdb_rocprim_index *base,
                                  const tdb_result *result, tdb_destination *destination);

#endif
