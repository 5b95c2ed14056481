/* Random changes to a tuned problem and its query, within what each library's C API can say. */
#ifndef TDB_HIPBLASLT_VARIATIONS_H
#define TDB_HIPBLASLT_VARIATIONS_H

#include "tunedb/lookup.h"

/* An option that the query already has stays. */
void tdb_vary_for_hipblaslt(uint64_t *random, tdb_query *query, tdb_problem *problem);
void tdb_vary_for_rocblas(uint64_t *random, tdb_query *query, tdb_problem *problem);

#endif
