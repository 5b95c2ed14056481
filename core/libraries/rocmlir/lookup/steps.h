/* The steps of a rocMLIR trail, and the details that they carry. */
#ifndef TDB_ROCMLIR_LOOKUP_STEPS_H
#define TDB_ROCMLIR_LOOKUP_STEPS_H

#include "model/problem.h"

enum {
    TDB_ROCMLIR_UNKNOWN_ARCH, /* about the arch */
    TDB_ROCMLIR_GENERIC_ARCH, /* about the arch */
    TDB_ROCMLIR_ACCEL,
    TDB_ROCMLIR_NO_FP4,       /* about the arch */
    TDB_ROCMLIR_UNKNOWN_TYPE, /* about the type */
    TDB_ROCMLIR_OWN_TABLE,
    TDB_ROCMLIR_FALLBACK,
    TDB_ROCMLIR_NO_RELATIVES,
    TDB_ROCMLIR_SHORT_KEY, /* about the key */
    TDB_ROCMLIR_TRY_F16,
    TDB_ROCMLIR_NO_BF16_ALIAS,
    TDB_ROCMLIR_ALIAS,
    TDB_ROCMLIR_NO_MAP,
    TDB_ROCMLIR_MAP_MISS,
    TDB_ROCMLIR_MAP_HIT,
    TDB_ROCMLIR_CAP,
    TDB_ROCMLIR_COMPILER_ABORTS,
    TDB_ROCMLIR_TUNING_ABORTS,
    TDB_ROCMLIR_SHAPE,
    TDB_ROCMLIR_REJECTED,
    TDB_ROCMLIR_UNCHECKED,
    TDB_ROCMLIR_WINNER,
    TDB_ROCMLIR_EMPTY_LIST,
    TDB_ROCMLIR_NOTHING_VALID,
    TDB_ROCMLIR_OTHER_KERNEL,
    TDB_ROCMLIR_SCHEDULE,
    TDB_ROCMLIR_NO_DIRECT_TO_LDS,
    TDB_ROCMLIR_ATOMICS,
    TDB_ROCMLIR_FUSED_DEFAULT,   /* about the operation */
    TDB_ROCMLIR_FUSED_NON_ACCEL, /* about the operation */
    TDB_ROCMLIR_GIVEN,
    TDB_ROCMLIR_GIVEN_WITH_SCHEDULE,
    TDB_ROCMLIR_VINTAGE, /* about the policy */
    TDB_ROCMLIR_KEYED_RULES,
    TDB_ROCMLIR_SHARED_LIST,   /* about the key */
    TDB_ROCMLIR_LIST_BY_ARCH,  /* about the key */
    TDB_ROCMLIR_BUILT_IN_LIST, /* about the key */
    TDB_ROCMLIR_LISTED_AS,     /* about the type */
    TDB_ROCMLIR_FP8_BY_NAME,
    TDB_ROCMLIR_NO_ARRAY,
    TDB_ROCMLIR_NO_LIST_FOR_TYPE, /* about the type */
    TDB_ROCMLIR_KIN_OF_ATTENTION, /* about the operation */
    TDB_ROCMLIR_TRITON,
    TDB_ROCMLIR_OTHER_OPERATION,
    TDB_ROCMLIR_NO_PROBLEM_KEY,
    TDB_ROCMLIR_BESTS_FIRST,
    TDB_ROCMLIR_OWN_PROBLEM_LIST,
    TDB_ROCMLIR_OTHER_SCHEMA, /* about the key */
    TDB_ROCMLIR_MAPS_OFF,
    TDB_ROCMLIR_COARSE_KEY,
    TDB_ROCMLIR_OTHER_SPLIT_TABLE,
    TDB_ROCMLIR_STEP_COUNT,
};

typedef struct {
    const char *arch;
    tdb_matrix_unit unit;
    tdb_type type, type_b;
    bool is_forced;
} tdb_accel_step;

/* Of TDB_ROCMLIR_OWN_TABLE and TDB_ROCMLIR_ALIAS. */
typedef struct {
    const char *key;
    uint32_t length;
    const char *owner; /* of an alias's configs */
    bool is_assumed;   /* to be an alias */
} tdb_found_key_step;

/* Of TDB_ROCMLIR_FALLBACK, _NO_RELATIVES and _NO_ARRAY. */
typedef struct {
    const char *arch;
    const char *family; /* that relatives start with, where it is not the arch's; or NULL */
    const char *chosen;
    const char *rival; /* the next closest key, or NULL */
    tdb_operation operation;
    tdb_type type;
    uint32_t chosen_prefix, rival_prefix; /* the characters that each shares with the wanted key */
} tdb_missing_key_step;

/* Of TDB_ROCMLIR_MAP_MISS, _MAP_HIT, _BESTS_FIRST, _OWN_PROBLEM_LIST and _CAP. */
typedef struct {
    uint64_t hash;
    uint32_t mapped_problems;
    uint32_t length_before, length_after;
} tdb_narrowing_step;

typedef struct {
    tdb_gemm_shape shape;
    int64_t direction;
    int64_t kernel_count;
} tdb_conv_shape_step;

/* Of TDB_ROCMLIR_REJECTED and TDB_ROCMLIR_UNCHECKED. */
typedef struct {
    const char *config;
    int64_t index; /* -1 for a config that is from no list */
    unsigned rule;
} tdb_entry_step;

typedef struct {
    int64_t index;
    int64_t padding, volume;
    uint32_t ties;
} tdb_winner_step;

typedef struct {
    const char *config;
    int64_t kernel, k, index;
} tdb_other_kernel_step;

/* Of TDB_ROCMLIR_SCHEDULE and TDB_ROCMLIR_NO_DIRECT_TO_LDS. */
typedef struct {
    const char *arch;
    int64_t listed, used;
} tdb_schedule_step;

#endif
