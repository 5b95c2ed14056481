/* rocMLIR's perfconfig strings, of every version. */
#ifndef TDB_ROCMLIR_PERFCONFIG_H
#define TDB_ROCMLIR_PERFCONFIG_H

#include "model/problem.h"

typedef enum {
    TDB_PERFCONFIG_MALFORMED,
    TDB_PERFCONFIG_UNKNOWN_VERSION,
    TDB_PERFCONFIG_NON_ACCEL,
    TDB_PERFCONFIG_ACCEL,
    TDB_PERFCONFIG_ATTENTION,
} tdb_perfconfig_kind;

/* In the order in which they are shown. For attention, the block tile is the first product's. */
typedef enum {
    TDB_BLOCK_SIZE = 1,
    TDB_M_PER_BLOCK,
    TDB_M_PER_BLOCK_G1,
    TDB_N_PER_BLOCK,
    TDB_K_PER_BLOCK,
    TDB_KPACK_PER_BLOCK,
    TDB_M_PER_THREAD,
    TDB_N_PER_THREAD,
    TDB_M_PER_WAVE,
    TDB_N_PER_WAVE,
    TDB_MN_PER_XDL,
    TDB_LEGACY_X, /* nPerWave or mnPerXdl, by matrix unit */
    TDB_KPACK,
    TDB_SPLIT_K,
    TDB_SCHEDULE,
    TDB_OUTPUT_SWIZZLE,
    TDB_WAVES_PER_EU,
    TDB_GRID_GROUP_SIZE,
    TDB_FORCE_UNROLL,
    TDB_IGNORED,
    TDB_PERFCONFIG_FIELD_COUNT,
} tdb_perfconfig_field;

typedef struct {
    tdb_perfconfig_kind kind;
    const uint8_t *order; /* the fields as the text has them, then 0; NULL when not decoded */
    int32_t values[TDB_PERFCONFIG_FIELD_COUNT];
    int version; /* the number in its prefix */
} tdb_perfconfig;

/* What a compiler takes for the fields that its version lacks. */
#define TDB_PERFCONFIG_DEFAULTS                                                                    \
    { [TDB_SPLIT_K] = 1, [TDB_SCHEDULE] = 1, [TDB_OUTPUT_SWIZZLE] = 2 }

size_t tdb_perfconfig_count_values(const char *text);

/* rocmlirTriton reuses two prefixes, with other meanings and other counts of values. */
bool tdb_is_triton_attention(tdb_text text, size_t count);

/* Fields that the version lacks get their defaults. */
void tdb_perfconfig_decode(const char *text, tdb_perfconfig *config);

/* The fields of the version that has this many values; NULL when none has. */
const uint8_t *tdb_perfconfig_order(tdb_perfconfig_kind kind, size_t count, int *version);

static inline bool tdb_perfconfig_has(const uint8_t *order, tdb_perfconfig_field field) {
    return strchr((const char *)order, (int)field) != NULL;
}

/* Derives the wave tile of a version that has only the legacy field. Malformed where the
 * compiler would divide by zero. */
tdb_perfconfig tdb_perfconfig_for_unit(const tdb_perfconfig *config, tdb_matrix_unit unit);

static inline int64_t tdb_perfconfig_k_tile(const tdb_perfconfig *config) {
    return config->kind == TDB_PERFCONFIG_NON_ACCEL
               ? config->values[TDB_K_PER_BLOCK]
               : (int64_t)config->values[TDB_KPACK_PER_BLOCK] * config->values[TDB_KPACK];
}

static inline tdb_tiling tdb_perfconfig_tiling(const tdb_perfconfig *config) {
    const int32_t *values = config->values;
    return (tdb_tiling){values[TDB_M_PER_BLOCK], values[TDB_N_PER_BLOCK],
                        tdb_perfconfig_k_tile(config), values[TDB_SPLIT_K]};
}

/* Copies `text`, which `config` was decoded from, with another schedule (0 to 9). Returns false,
 * having copied it as it is, when its version has no such field. */
bool tdb_perfconfig_reschedule(const char *text, const tdb_perfconfig *config, uint32_t schedule,
                               char result[TDB_CONFIG_SIZE]);

#endif
