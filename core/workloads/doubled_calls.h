/* Notices a BLAS call that one file has in two dialects, as when several log layers are on. */
#ifndef TDB_WORKLOADS_DOUBLED_CALLS_H
#define TDB_WORKLOADS_DOUBLED_CALLS_H

#include "workloads/record.h"

/* `seen` starts as {0} for each file. Sets `is_doubled` if an earlier dialect had this call. */
tdb_status tdb_watch_call(tdb_names *seen, const tdb_record *record, const tdb_dialect *dialect,
                          bool *is_doubled, tdb_error *error);

#endif
