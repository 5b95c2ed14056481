/* The lines of rocMLIR's problem "configs" files: "-t f16 -transA false ... -m 384 -n 768 -k 768".
 * One that leaves out its type, direction, layouts or flags stands for every choice of them. */
#ifndef TDB_WORKLOADS_ROCMLIR_CONFIGS_H
#define TDB_WORKLOADS_ROCMLIR_CONFIGS_H

#include "workloads/dialect.h"

extern const tdb_dialect tdb_rocmlir_configs_dialect;

/* Where a configs line starts: at the line's first flag, or at a conv's verb before it. The line's
 * length when there is none, or when no flag gives a depth of K. */
size_t tdb_rocmlir_configs_start(tdb_text line);

#endif
