/* The words for what a user's file of picks does to a request. */
#ifndef TDB_HIPBLASLT_OVERRIDE_TRAIL_H
#define TDB_HIPBLASLT_OVERRIDE_TRAIL_H

#include "libraries/hipblaslt/lookup/steps.h"
#include "support/buffer.h"

/* "hipBLASLt", "rocBLAS" or "PyTorch". */
const char *tdb_override_reader(tdb_override_kind kind);

void tdb_describe_override_step(const tdb_step *step, tdb_buffer *text);

#endif
