/* The keys under which rocmlirTriton looks a problem up. They have neither arch nor type. */
#ifndef TDB_ROCMLIR_TRITON_KEY_H
#define TDB_ROCMLIR_TRITON_KEY_H

#include "model/problem.h"

/* Both are false for a problem whose key tunedb cannot spell. */
bool tdb_triton_shard_hash(const tdb_problem *problem, uint64_t *hash);
bool tdb_triton_map_hash(const tdb_problem *problem, uint64_t *hash);

/* What a problem map must state for the compiler to use it. */
uint64_t tdb_triton_schema_hash(tdb_operation operation);

#endif
