/* The steps of a rocMLIR trail. Each comment lists the step's words; then its numbers. */
#ifndef TDB_ROCMLIR_STEPS_H
#define TDB_ROCMLIR_STEPS_H

enum {
    TDB_ROCMLIR_UNKNOWN_ARCH,  /* arch */
    TDB_ROCMLIR_GENERIC_ARCH,  /* arch */
    TDB_ROCMLIR_ACCEL,         /* arch; unit, type, type of B, forced */
    TDB_ROCMLIR_NO_FP4,        /* arch */
    TDB_ROCMLIR_UNKNOWN_TYPE,  /* ; type */
    TDB_ROCMLIR_OWN_TABLE,     /* key; length */
    TDB_ROCMLIR_FALLBACK,      /* arch, key, rival or NULL; operation, type, both prefix lengths */
    TDB_ROCMLIR_NO_RELATIVES,  /* arch, family or NULL; operation, type */
    TDB_ROCMLIR_SHORT_KEY,     /* key */
    TDB_ROCMLIR_TRY_F16,       /* */
    TDB_ROCMLIR_NO_BF16_ALIAS, /* */
    TDB_ROCMLIR_ALIAS,         /* key, owner; assumed */
    TDB_ROCMLIR_NO_MAP,        /* */
    TDB_ROCMLIR_MAP_MISS,      /* ; hash, problems in the map */
    TDB_ROCMLIR_MAP_HIT,       /* ; hash, entries, length */
    TDB_ROCMLIR_CAP,           /* ; cap, length */
    TDB_ROCMLIR_LIST_ABORTS,   /* ; only tuning is affected */
    TDB_ROCMLIR_SHAPE,         /* ; direction, m, n, k, kernels */
    TDB_ROCMLIR_REJECTED,      /* config; index or -1, rule, padding or -1 */
    TDB_ROCMLIR_UNCHECKED,     /* config; index or -1 */
    TDB_ROCMLIR_WINNER,        /* ; index, padding, volume, ties */
    TDB_ROCMLIR_NOTHING_VALID, /* ; length */
    TDB_ROCMLIR_OTHER_KERNEL,  /* config; kernel, k, index */
    TDB_ROCMLIR_SCHEDULE,      /* ; listed, used */
    TDB_ROCMLIR_NO_DIRECT_TO_LDS, /* arch; schedule */
    TDB_ROCMLIR_ATOMICS,          /* */
    TDB_ROCMLIR_FUSED_DEFAULT,    /* ; operation */
    TDB_ROCMLIR_FUSED_NON_ACCEL,  /* ; operation */
    TDB_ROCMLIR_GIVEN,            /* ; clashes with a schedule attribute */
    TDB_ROCMLIR_STEP_COUNT,
};

#endif
