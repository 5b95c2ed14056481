/* hipBLASLt's last resort: when its tables leave the list short, any accepted solution will do. */
#ifndef TDB_HIPBLASLT_UNTUNED_H
#define TDB_HIPBLASLT_UNTUNED_H

#include "libraries/hipblaslt/lookup/selection.h"

/* Counts those that the answer lacks, and lists them until it has `wanted` candidates. The library
 * takes them in the order of their addresses, so only a lone one can be the pick. */
void tdb_add_untuned(const tdb_hipblaslt_index *index, const tdb_blas_request *request,
                     size_t wanted, tdb_answer *answer);

#endif
