/* How the compilers without keys, which released ROCms have, choose a list. */
#ifndef TDB_ROCMLIR_RELEASED_H
#define TDB_ROCMLIR_RELEASED_H

#include "libraries/rocmlir/lookup/index.h"
#include "libraries/rocmlir/lookup/target.h"
#include "model/answer.h"

/* The arch in the name of the list that a device gets from a flat or per-arch file. */
const char *tdb_released_arch(tdb_rocmlir_policy policy, const char *arch, tdb_matrix_unit unit);

/* As tdb_rocmlir_find_list. */
const tdb_rocmlir_list *tdb_find_released_list(const tdb_rocmlir_index *index,
                                               tdb_operation operation,
                                               const tdb_rocmlir_target *target,
                                               tdb_answer *answer);

/* Whether the index has the lists for attention that are in the compiler and not in its file. */
bool tdb_has_built_in_attention(const tdb_rocmlir_index *index);

#endif
