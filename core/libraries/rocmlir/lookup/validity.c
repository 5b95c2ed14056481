/* Applies the compiler's rules of validity to a perfconfig. */
#include "libraries/rocmlir/lookup/validity.h"

enum {
    MAX_WORKGROUP_SIZE = 1024
};

static bool has_tiles(const tdb_perfconfig *config) {
    const int32_t *values = config->values;
    return values[TDB_KPACK] >= 0 && tdb_is_tile_size(tdb_perfconfig_k_tile(config)) &&
           tdb_is_tile_size(values[TDB_M_PER_BLOCK]) && tdb_is_tile_size(values[TDB_N_PER_BLOCK]);
}

static tdb_rocmlir_rule validate_non_accel(const int32_t *values) {
    const int32_t block_size = values[TDB_BLOCK_SIZE];
    if (block_size != 64 && block_size != 128 && block_size != 256) {
        return TDB_RULE_BLOCK_SIZE;
    }
    const int32_t m_per_thread = values[TDB_M_PER_THREAD];
    const int32_t n_per_thread = values[TDB_N_PER_THREAD];
    if (m_per_thread < 2 || m_per_thread > 4 || n_per_thread < 2 || n_per_thread > 4) {
        return TDB_RULE_THREAD_TILE;
    }
    const int32_t m_threads = block_size == 64 ? 8 : 16;
    const int32_t n_threads = block_size / m_threads;
    return values[TDB_M_PER_BLOCK] % (m_threads * m_per_thread) == 0 &&
                   values[TDB_N_PER_BLOCK] % (n_threads * n_per_thread) == 0
               ? TDB_RULE_VALID
               : TDB_RULE_THREAD_MULTIPLE;
}

/* One accelerated product: a gemm or conv, or either half of an attention. */
typedef struct {
    int64_t m_per_block, n_per_block, kpack_per_block, kpack, k_tile;
    int64_t m_per_wave, n_per_wave, mn_per_xdl;
    bool double_buffered;
    bool force_unroll;
    tdb_type type;
    bool mixed_types;
} accel_gemm;

static int generation_of(const tdb_rocmlir_target *target) {
    return target->facts ? target->facts->generation : 0;
}

/* The K of the 32x32 instruction, or 0 when there is none. The 16x16 one has twice as much. */
static int64_t mfma_depth(tdb_type type, int generation, bool wide) {
    const bool before_cdna3 = generation == 10 || generation == 20;
    switch (tdb_table_type(type)) {
    case TDB_F32:
        return wide ? 0 : 2;
    case TDB_F16:
        return wide ? 16 : 8;
    case TDB_BF16:
        return wide ? 16 : 8 >> (generation == 10);
    case TDB_I8:
        return wide ? 32 : 16 >> before_cdna3;
    case TDB_FP8:
        return wide ? 64 : 16 * !before_cdna3;
    case TDB_FP4:
        return wide ? 64 : 0;
    default:
        return 0;
    }
}

static bool is_coherent(const accel_gemm *gemm, int64_t depth_32x32, bool relaxed) {
    const int64_t spans = gemm->mn_per_xdl == 16 ? 4 : 2;
    const int64_t depth = depth_32x32 * spans / 2;
    const int64_t k_base = depth / spans;
    if (gemm->kpack == 1) {
        return gemm->kpack_per_block >= depth;
    }
    if (gemm->kpack >= k_base) {
        return gemm->kpack_per_block >= spans;
    }
    return relaxed && gemm->double_buffered && k_base % gemm->kpack == 0 && gemm->k_tile >= depth;
}

static tdb_rocmlir_rule find_mfma(const accel_gemm *gemm, const tdb_rocmlir_target *target) {
    const int64_t size = gemm->mn_per_xdl;
    if (size != 16 && size != 32 && size < 64) {
        return TDB_RULE_NO_INSTRUCTION;
    }
    const int generation = generation_of(target);
    const bool has_wide = generation == 40 && !tdb_rocmlir_is_flat(target->policy);
    const int64_t wide = has_wide && size <= 32 ? mfma_depth(gemm->type, generation, true) : 0;
    const int64_t narrow = mfma_depth(gemm->type, generation, false);
    if ((wide != 0 && is_coherent(gemm, wide, target->relaxed_kpack)) ||
        (narrow != 0 && is_coherent(gemm, narrow, target->relaxed_kpack))) {
        return TDB_RULE_VALID;
    }
    return wide == 0 && narrow == 0 ? TDB_RULE_NO_INSTRUCTION : TDB_RULE_INCOHERENT;
}

static int64_t gfx1250_vector_length(const accel_gemm *gemm) {
    switch (tdb_table_type(gemm->type)) {
    case TDB_F16:
    case TDB_BF16:
        return 16;
    case TDB_I8:
        return 32;
    case TDB_F32:
        return 2;
    case TDB_FP8:
        if (gemm->k_tile % 32 == 0) {
            return gemm->k_tile % 64 == 0 ? 64 : 32;
        }
        return gemm->mixed_types ? 0 : 8;
    default:
        return 0;
    }
}

/* How many elements a lane gives to one WMMA instruction, or 0 when there is none. */
static int64_t wmma_vector_length(const accel_gemm *gemm, int generation) {
    if (generation == 50) {
        return gfx1250_vector_length(gemm);
    }
    if (gemm->type == TDB_F16 || gemm->type == TDB_BF16 || gemm->type == TDB_I8) {
        return generation == 40 ? 8 : 16;
    }
    return generation == 40 && tdb_type_is_fp8(gemm->type) && !gemm->mixed_types ? 8 : 0;
}

static tdb_rocmlir_rule find_wmma(const accel_gemm *gemm, const tdb_rocmlir_target *target) {
    const int64_t length = wmma_vector_length(gemm, generation_of(target));
    if (length == 0) {
        return TDB_RULE_NO_INSTRUCTION;
    }
    if (gemm->mn_per_xdl != 16) {
        return TDB_RULE_WMMA_SIZE;
    }
    if (tdb_rocmlir_is_released(target->policy) ? gemm->k_tile < length
                                                : gemm->k_tile % length != 0) {
        return TDB_RULE_VECTOR_K;
    }
    const int64_t step = length > 16 ? length : 16;
    return gemm->m_per_wave % step == 0 && gemm->n_per_wave % step == 0 ? TDB_RULE_VALID
                                                                        : TDB_RULE_VECTOR_WAVE;
}

static tdb_rocmlir_rule validate_gemm(const accel_gemm *gemm, const tdb_rocmlir_target *target) {
    const bool mfma = target->unit == TDB_UNIT_MFMA;
    const tdb_rocmlir_rule instruction = mfma ? find_mfma(gemm, target) : find_wmma(gemm, target);
    if (instruction != TDB_RULE_VALID) {
        return instruction;
    }
    const int64_t wave = mfma ? 64 : 32;
    const int64_t workgroup =
        wave * (gemm->m_per_block / gemm->m_per_wave) * (gemm->n_per_block / gemm->n_per_wave);
    if (workgroup < wave || workgroup > MAX_WORKGROUP_SIZE) {
        return TDB_RULE_WORKGROUP_SIZE;
    }
    const bool holds_instruction =
        mfma && tdb_rocmlir_is_released(target->policy)
            ? gemm->m_per_wave >= gemm->mn_per_xdl && gemm->n_per_wave >= gemm->mn_per_xdl
            : gemm->m_per_wave % gemm->mn_per_xdl == 0 && gemm->n_per_wave % gemm->mn_per_xdl == 0;
    if (!holds_instruction) {
        return TDB_RULE_INSTRUCTION_MULTIPLE;
    }
    const int64_t narrowest =
        gemm->m_per_wave < gemm->n_per_wave ? gemm->m_per_wave : gemm->n_per_wave;
    if (gemm->m_per_block % gemm->m_per_wave != 0 || gemm->n_per_block % gemm->n_per_wave != 0 ||
        gemm->m_per_block % narrowest != 0 || gemm->n_per_block % narrowest != 0) {
        return TDB_RULE_WAVE_MULTIPLE;
    }
    if (!gemm->force_unroll) {
        return TDB_RULE_FORCE_UNROLL;
    }
    const int64_t k_step = narrowest <= 16 ? 4 : 2;
    if (!mfma) {
        return gemm->kpack_per_block % k_step == 0 ? TDB_RULE_VALID : TDB_RULE_KPACK_PER_BLOCK;
    }
    if (gemm->k_tile % k_step != 0) {
        return TDB_RULE_K_MULTIPLE;
    }
    return gemm->k_tile * gemm->m_per_block >= workgroup &&
                   gemm->k_tile * gemm->n_per_block >= workgroup
               ? TDB_RULE_VALID
               : TDB_RULE_COPY_SIZE;
}

static tdb_rocmlir_rule validate_attention(accel_gemm gemm, int64_t second_tile,
                                           const tdb_rocmlir_target *target) {
    if (!tdb_is_tile_size(second_tile) || second_tile % gemm.m_per_block != 0) {
        return TDB_RULE_SECOND_TILE;
    }
    if (gemm.m_per_block % gemm.kpack != 0) {
        return TDB_RULE_KPACK_MULTIPLE;
    }
    const tdb_rocmlir_rule first = validate_gemm(&gemm, target);
    if (first != TDB_RULE_VALID) {
        return first;
    }
    gemm.kpack_per_block = gemm.m_per_block / gemm.kpack;
    gemm.k_tile = gemm.m_per_block;
    gemm.m_per_wave *= second_tile / gemm.m_per_block;
    gemm.m_per_block = second_tile;
    /* Quantised attention keeps V in f16. */
    gemm.type = gemm.type == TDB_I8 ? TDB_F16 : gemm.type;
    return validate_gemm(&gemm, target);
}

static tdb_rocmlir_rule validate_accel(const tdb_perfconfig *decoded,
                                       const tdb_rocmlir_target *target) {
    const tdb_perfconfig config = tdb_perfconfig_for_unit(decoded, target->unit);
    if (config.kind == TDB_PERFCONFIG_MALFORMED) {
        return TDB_RULE_MALFORMED;
    }
    const int32_t *values = config.values;
    if (!tdb_is_tile_size(values[TDB_M_PER_WAVE]) || !tdb_is_tile_size(values[TDB_N_PER_WAVE])) {
        return TDB_RULE_RANGE;
    }
    if (tdb_rocmlir_is_released(target->policy) && target->unit == TDB_UNIT_MFMA &&
        tdb_perfconfig_has(decoded->order, TDB_LEGACY_X) &&
        decoded->values[TDB_M_PER_BLOCK] / decoded->values[TDB_M_PER_WAVE] > 4) {
        return TDB_RULE_WAVES_ALONG_M;
    }
    const accel_gemm gemm = {
        .m_per_block = values[TDB_M_PER_BLOCK],
        .n_per_block = values[TDB_N_PER_BLOCK],
        .kpack_per_block = values[TDB_KPACK_PER_BLOCK],
        .kpack = values[TDB_KPACK],
        .k_tile = tdb_perfconfig_k_tile(&config),
        .m_per_wave = values[TDB_M_PER_WAVE],
        .n_per_wave = values[TDB_N_PER_WAVE],
        .mn_per_xdl = values[TDB_MN_PER_XDL],
        .double_buffered = values[TDB_SCHEDULE] == 2 || values[TDB_SCHEDULE] == 4,
        .force_unroll = values[TDB_FORCE_UNROLL] != 0,
        .type = target->type,
        .mixed_types = target->type != target->type_b,
    };
    return target->fused ? validate_attention(gemm, values[TDB_M_PER_BLOCK_G1], target)
                         : validate_gemm(&gemm, target);
}

static tdb_perfconfig_kind wanted_kind(const tdb_rocmlir_target *target) {
    if (target->unit == TDB_UNIT_NONE) {
        return TDB_PERFCONFIG_NON_ACCEL;
    }
    return target->fused ? TDB_PERFCONFIG_ATTENTION : TDB_PERFCONFIG_ACCEL;
}

static int newest_version(const tdb_rocmlir_target *target) {
    switch (target->policy) {
    case TDB_ROCMLIR_FLAT_V2:
        return target->fused ? 1 : 2;
    case TDB_ROCMLIR_FLAT_V3:
        return target->fused ? 1 : 3;
    case TDB_ROCMLIR_PER_ARCH:
        return target->fused ? 2 : 3;
    default:
        return 4;
    }
}

tdb_rocmlir_rule tdb_rocmlir_validate(const tdb_perfconfig *decoded,
                                      const tdb_rocmlir_target *target) {
    if (decoded->order == NULL) {
        return decoded->kind == TDB_PERFCONFIG_MALFORMED ? TDB_RULE_MALFORMED
                                                         : TDB_RULE_UNKNOWN_VERSION;
    }
    if (decoded->kind != wanted_kind(target) || (target->fused && target->unit == TDB_UNIT_NONE)) {
        return TDB_RULE_OTHER_KIND;
    }
    if (decoded->version > newest_version(target)) {
        return TDB_RULE_NEWER_VERSION;
    }
    if (!has_tiles(decoded)) {
        return TDB_RULE_RANGE;
    }
    return target->unit == TDB_UNIT_NONE ? validate_non_accel(decoded->values)
                                         : validate_accel(decoded, target);
}
