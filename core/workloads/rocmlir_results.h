/* A configs line after its device and before its result, as in MIGraphX's tuning databases and
 * problem caches, and in tuningRunner's result files: "gfx942 304 [8] PROBLEM [CONFIG ...]". */
#ifndef TDB_WORKLOADS_ROCMLIR_RESULTS_H
#define TDB_WORKLOADS_ROCMLIR_RESULTS_H

#include "workloads/record.h"

/* Where the arch starts in what stands before a configs line; NULL when that names no device. */
const char *tdb_find_device_prefix(tdb_text before);

/* The text starts with the arch. The result plays no part. */
tdb_status tdb_rocmlir_result_read(tdb_text text, tdb_record_sink *sink);

#endif
