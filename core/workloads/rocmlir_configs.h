/* The lines of rocMLIR's problem "configs" files: "-t f16 -transA false ... -m 384 -n 768 -k 768".
 */
#ifndef TDB_WORKLOADS_ROCMLIR_CONFIGS_H
#define TDB_WORKLOADS_ROCMLIR_CONFIGS_H

#include "support/buffer.h"
#include "workloads/record.h"

bool tdb_rocmlir_configs_recognises(tdb_text line);

/* A line that leaves out its type, direction, layouts or flags stands for every choice of them. */
tdb_status tdb_rocmlir_configs_read(tdb_text line, tdb_record_sink *sink);

/* Writes a whole line. Returns false when the dialect cannot say all of the problem. */
bool tdb_rocmlir_configs_write(const tdb_problem *problem, tdb_buffer *out);

/* Passes on every problem that the draft of such a line stands for. */
tdb_status tdb_rocmlir_configs_expand(const tdb_draft *draft, tdb_text config,
                                      tdb_record_sink *sink);

#endif
