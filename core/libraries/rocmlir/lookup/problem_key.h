/* The key under which policy `narrowing` looks a problem up. It has neither arch nor type. */
#ifndef TDB_ROCMLIR_PROBLEM_KEY_H
#define TDB_ROCMLIR_PROBLEM_KEY_H

#include "model/problem.h"

/* The XXH3 hash of the key, as the compiler spells it. False for an operation with no key. */
bool tdb_rocmlir_problem_hash(const tdb_problem *problem, uint64_t *hash);

#endif
