/* What the tools share with hipBLASLt's lookup. */
#ifndef TDB_HIPBLASLT_LOOKUP_LIBRARY_H
#define TDB_HIPBLASLT_LOOKUP_LIBRARY_H

#include "libraries/hipblaslt/lookup/selection.h"
#include "libraries/library.h"

/* Makes the request of a query for a gemm, with the tables that its policy or caller implies. */
tdb_status tdb_hipblaslt_request(const tdb_hipblaslt_index *index, const tdb_query *query,
                                 tdb_blas_request *request, tdb_error *error);

#endif
