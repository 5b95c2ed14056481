/* Reads logs of any dialect, among unrelated output, in memory that does not grow with their
 * length. */
#ifndef TDB_WORKLOADS_LOGS_H
#define TDB_WORKLOADS_LOGS_H

#include "support/host.h"
#include "workloads/workload.h"

/* `settings` has a sink's arch, types, algorithms and error. A record that cannot be read is
 * skipped. */
tdb_status tdb_read_logs(const tdb_host *host, const char *const *paths, size_t path_count,
                         const tdb_record_sink *settings, tdb_workload *workload);

#endif
