/* The compiler's test of whether a perfconfig is "probably valid". LDS size is not part of it. */
#ifndef TDB_ROCMLIR_VALIDITY_H
#define TDB_ROCMLIR_VALIDITY_H

#include "libraries/rocmlir/lookup/perfconfig.h"
#include "libraries/rocmlir/lookup/target.h"
#include "model/problem.h"

typedef enum {
    TDB_RULE_VALID,
    TDB_RULE_UNKNOWN_VERSION, /* neither valid nor invalid */
    TDB_RULE_MALFORMED,
    TDB_RULE_OTHER_KIND,
    TDB_RULE_RANGE,
    TDB_RULE_NO_INSTRUCTION,
    TDB_RULE_INCOHERENT,
    TDB_RULE_BLOCK_SIZE,
    TDB_RULE_THREAD_TILE,
    TDB_RULE_THREAD_MULTIPLE,
    TDB_RULE_WORKGROUP_SIZE,
    TDB_RULE_INSTRUCTION_MULTIPLE,
    TDB_RULE_WAVE_MULTIPLE,
    TDB_RULE_FORCE_UNROLL,
    TDB_RULE_K_MULTIPLE,
    TDB_RULE_COPY_SIZE,
    TDB_RULE_WMMA_SIZE,
    TDB_RULE_KPACK_PER_BLOCK,
    TDB_RULE_VECTOR_K,
    TDB_RULE_VECTOR_WAVE,
    TDB_RULE_SECOND_TILE,
    TDB_RULE_KPACK_MULTIPLE,
    TDB_RULE_NEWER_VERSION,
    TDB_RULE_WAVES_ALONG_M,
    TDB_RULE_COUNT,
} tdb_rocmlir_rule;

/* The first rule that the config, as decoded, breaks on this target. */
tdb_rocmlir_rule tdb_rocmlir_validate(const tdb_perfconfig *decoded,
                                      const tdb_rocmlir_target *target);

/* The multiply-adds that the config's tiles spend outside the problem; -1 when it has no tiles. */
static inline int64_t tdb_rocmlir_padding(const tdb_perfconfig *config, tdb_gemm_shape shape) {
    return tdb_tiling_padding(tdb_perfconfig_tiling(config), shape);
}

#endif
