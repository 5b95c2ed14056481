/* What rocMLIR's runner fills in for the flags that a configs line leaves out. */
#ifndef TDB_WORKLOADS_ROCMLIR_EXPANSION_H
#define TDB_WORKLOADS_ROCMLIR_EXPANSION_H

#include "workloads/record.h"

/* Passes on every problem that the draft of such a line stands for. */
tdb_status tdb_rocmlir_configs_expand(const tdb_draft *draft, tdb_text config,
                                      tdb_record_sink *sink);

#endif
