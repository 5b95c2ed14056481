/* What the compiler runs when nobody tunes. Each function sets the answer's pick, or its match to
 * none or undetermined. */
#ifndef TDB_ROCMLIR_UNTUNED_H
#define TDB_ROCMLIR_UNTUNED_H

#include "libraries/rocmlir/lookup/list.h"
#include "libraries/rocmlir/lookup/validity.h"
#include "model/answer.h"

/* gemm and conv: the first valid entry of those that pad least. */
void tdb_rocmlir_pick_from_list(const tdb_rocmlir_selection *selection, const tdb_query *query,
                                const tdb_rocmlir_target *target, tdb_answer *answer);

/* Attention and its kin: one built-in config. */
void tdb_rocmlir_pick_default(const tdb_query *query, const tdb_rocmlir_target *target,
                              tdb_answer *answer);

/* The query's own config, as it is. */
void tdb_rocmlir_pick_given(const tdb_query *query, const tdb_rocmlir_target *target,
                            tdb_answer *answer);

#endif
