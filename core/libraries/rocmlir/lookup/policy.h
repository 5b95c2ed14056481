/* The compilers whose rules a query may follow. */
#ifndef TDB_ROCMLIR_POLICY_H
#define TDB_ROCMLIR_POLICY_H

#include <stdbool.h>

/* In rising precedence: the default for mixed sources is the last that any of them implies. */
typedef enum {
    TDB_ROCMLIR_MONOLITH,
    TDB_ROCMLIR_NARROWING,
    /* The four kinds of file with brace tuples, which released compilers have. */
    TDB_ROCMLIR_FLAT_V2,
    TDB_ROCMLIR_FLAT_V3,
    TDB_ROCMLIR_PER_ARCH,
    TDB_ROCMLIR_KEYED,
    TDB_ROCMLIR_TRITON_SHARDS,
    TDB_ROCMLIR_TRITON_MAPS,
    TDB_ROCMLIR_BEST,
    TDB_ROCMLIR_POLICY_COUNT,
} tdb_rocmlir_policy;

const char *tdb_rocmlir_policy_name(tdb_rocmlir_policy policy);

/* TDB_ROCMLIR_POLICY_COUNT for a name that is none. */
tdb_rocmlir_policy tdb_rocmlir_policy_named(const char *name);

static inline bool tdb_rocmlir_is_released(tdb_rocmlir_policy policy) {
    return policy >= TDB_ROCMLIR_FLAT_V2 && policy <= TDB_ROCMLIR_KEYED;
}

static inline bool tdb_rocmlir_is_flat(tdb_rocmlir_policy policy) {
    return policy == TDB_ROCMLIR_FLAT_V2 || policy == TDB_ROCMLIR_FLAT_V3;
}

static inline bool tdb_rocmlir_is_triton(tdb_rocmlir_policy policy) {
    return policy == TDB_ROCMLIR_TRITON_SHARDS || policy == TDB_ROCMLIR_TRITON_MAPS;
}

#endif
