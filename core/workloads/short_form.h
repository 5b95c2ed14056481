/* tunedb's own way to write a problem: "gemm f16 m=1024 n=1024 k=1024 transB=true". */
#ifndef TDB_WORKLOADS_SHORT_FORM_H
#define TDB_WORKLOADS_SHORT_FORM_H

#include "workloads/dialect.h"

extern const tdb_dialect tdb_short_form_dialect;

/* "f16", or "fp8_bf8" where A and B differ. */
void tdb_short_form_write_types(const tdb_problem *problem, tdb_buffer *out);

/* Leaves out what has its default value. */
void tdb_short_form_write(const tdb_problem *problem, tdb_buffer *out);

/* Adds " NAME=VALUE" for each option that is set. */
void tdb_short_form_write_options(const tdb_problem *problem, tdb_buffer *out);

/* Writes only the problem's sizes: "m=64 n=96 k=32 g=12". */
void tdb_short_form_write_sizes(const tdb_problem *problem, tdb_buffer *out);

#endif
