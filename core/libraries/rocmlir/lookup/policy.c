/* The names of rocMLIR's policies. */
#include "libraries/rocmlir/lookup/policy.h"

#include "libraries/best/lookup/best.h"

static const char *const names[TDB_ROCMLIR_POLICY_COUNT] = {
    "monolith", "narrowing",     "flat-v2",     "flat-v3",      "per-arch",
    "keyed",    "triton-shards", "triton-maps", TDB_BEST_POLICY};

const char *tdb_rocmlir_policy_name(tdb_rocmlir_policy policy) {
    return names[policy];
}

tdb_rocmlir_policy tdb_rocmlir_policy_named(const char *name) {
    tdb_rocmlir_policy policy = 0;
    while (policy < TDB_ROCMLIR_POLICY_COUNT && !tdb_same(name, names[policy])) {
        policy++;
    }
    return policy;
}
