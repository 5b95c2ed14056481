/* rocPRIM's steps and answers in words. */
#ifndef TDB_ROCPRIM_TRAIL_H
#define TDB_ROCPRIM_TRAIL_H

#include "support/buffer.h"

const char *tdb_rocprim_describe_step(const tdb_step *step, tdb_buffer *text);
void tdb_rocprim_describe_answer(const tdb_answer *answer, tdb_buffer *text);

#endif
