/* A query's device and types, as the compiler sees them. */
#ifndef TDB_ROCMLIR_TARGET_H
#define TDB_ROCMLIR_TARGET_H

#include "libraries/rocmlir/lookup/policy.h"
#include "model/problem.h"

typedef struct {
    const char *arch;      /* a device's, and so at least 8 bytes long */
    size_t arch_length;    /* of the part that goes into a key */
    const tdb_arch *facts; /* NULL for an arch that the compiler does not know */
    tdb_matrix_unit unit;  /* TDB_UNIT_NONE when the kernel is not accelerated */
    tdb_type type;
    tdb_type type_b;
    bool fused; /* attention, gemm+gemm or conv+gemm */
    bool relaxed_kpack;
    tdb_rocmlir_policy policy; /* whose compiler it is */
} tdb_rocmlir_target;

tdb_rocmlir_target tdb_rocmlir_target_of(const tdb_query *query);

/* The same under another compiler than today's rocMLIR. */
static inline tdb_rocmlir_target tdb_rocmlir_target_under(const tdb_query *query,
                                                          tdb_rocmlir_policy policy) {
    tdb_rocmlir_target target = tdb_rocmlir_target_of(query);
    target.policy = policy;
    target.relaxed_kpack &= !tdb_rocmlir_is_released(policy);
    return target;
}

static inline bool tdb_rocmlir_is_generic(const tdb_rocmlir_target *target) {
    return target->arch[target->arch_length] != '\0';
}

#endif
