/* From a query to the key of the list that the compiler uses. */
#ifndef TDB_ROCMLIR_FALLBACK_H
#define TDB_ROCMLIR_FALLBACK_H

#include "libraries/rocmlir/lookup/index.h"
#include "libraries/rocmlir/lookup/target.h"
#include "model/answer.h"

/* Sets the answer's table and `borrowed`. NULL where the compiler aborts. */
const tdb_rocmlir_list *tdb_rocmlir_find_list(const tdb_rocmlir_index *index,
                                              const tdb_query *query,
                                              const tdb_rocmlir_target *target, tdb_answer *answer);

#endif
