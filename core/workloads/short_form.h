/* tunedb's own way to write a problem: "gemm f16 m=1024 n=1024 k=1024 transB=true". */
#ifndef TDB_WORKLOADS_SHORT_FORM_H
#define TDB_WORKLOADS_SHORT_FORM_H

#include "support/buffer.h"
#include "workloads/record.h"

bool tdb_short_form_recognises(tdb_text line);
tdb_status tdb_short_form_read(tdb_text line, tdb_record_sink *sink);

/* "f16", or "fp8_bf8" where A and B differ. */
void tdb_short_form_write_types(const tdb_problem *problem, tdb_buffer *out);

/* Leaves out what has its default value. */
void tdb_short_form_write(const tdb_problem *problem, tdb_buffer *out);

/* Only its sizes: "m=64 n=96 k=32 g=12". */
void tdb_short_form_write_sizes(const tdb_problem *problem, tdb_buffer *out);

#endif
