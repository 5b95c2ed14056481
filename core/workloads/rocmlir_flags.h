/* Which flag of a configs line sets which field, and the writer that follows from that. */
#ifndef TDB_WORKLOADS_ROCMLIR_FLAGS_H
#define TDB_WORKLOADS_ROCMLIR_FLAGS_H

#include "workloads/draft.h"

/* The slot of a flag such as "-H", or TDB_NO_SLOT. */
size_t tdb_rocmlir_flag_slot(tdb_operation operation, tdb_text flag, bool same_case);

/* Writes a whole line. Returns false when the dialect cannot say all of the problem. */
bool tdb_rocmlir_configs_write(const tdb_problem *problem, tdb_buffer *out);

#endif
