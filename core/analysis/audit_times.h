/* Gives each of an audit's problems its time. */
#ifndef TDB_ANALYSIS_AUDIT_TIMES_H
#define TDB_ANALYSIS_AUDIT_TIMES_H

#include "analysis/audited.h"

/* Each problem must have its estimate and its kernel. A time that was measured comes first, then a
 * share of its kernel's, then the estimate. */
tdb_status tdb_settle_times(const tdb_workload *workload, tdb_buffer *problems, tdb_error *error);

#endif
