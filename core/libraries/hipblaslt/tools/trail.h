/* hipBLASLt's answers in words. */
#ifndef TDB_HIPBLASLT_TRAIL_H
#define TDB_HIPBLASLT_TRAIL_H

#include "libraries/hipblaslt/lookup/rules.h"
#include "support/buffer.h"

const char *tdb_hipblaslt_describe_step(const tdb_step *step, tdb_buffer *text);
void tdb_hipblaslt_describe_answer(const tdb_answer *answer, tdb_buffer *text);

#endif
