/* Policy `best` on rocMLIR's tables. */
#ifndef TDB_ROCMLIR_SUGGESTION_H
#define TDB_ROCMLIR_SUGGESTION_H

#include "libraries/rocmlir/lookup/index.h"
#include "libraries/rocmlir/lookup/target.h"

void tdb_rocmlir_suggest(const tdb_rocmlir_index *index, const tdb_query *query,
                         const tdb_rocmlir_target *target, tdb_answer *answer);

#endif
