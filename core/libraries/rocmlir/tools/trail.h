/* rocMLIR's steps in words. */
#ifndef TDB_ROCMLIR_TRAIL_H
#define TDB_ROCMLIR_TRAIL_H

#include "support/buffer.h"

const char *tdb_rocmlir_describe_step(const tdb_step *step, tdb_buffer *text);

#endif
