/* Draws the strides, epilogues, scales and workspaces of `verify`'s random problems. */
#include "libraries/hipblaslt/tools/variations.h"

#include "model/blas.h"
#include "support/random.h"

enum {
    LONG_LIST = 8
};

static bool once_in(uint64_t *random, uint32_t count) {
    return tdb_random_below(random, count) == 0;
}

/* A wide padding passes the 32-bit limits of a kernel's offsets. */
static void pad(uint64_t *random, tdb_gemm *gemm) {
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        const uint32_t most = once_in(random, 8) ? 1U << 25 : 64;
        gemm->blas.leading[matrix] =
            tdb_matrix_extent(gemm, matrix).rows + tdb_random_below(random, most);
        gemm->blas.strides[matrix] = tdb_packed_stride(gemm, matrix) + tdb_random_below(random, 64);
    }
}

static void vary_call(uint64_t *random, tdb_query *query, tdb_problem *problem) {
    tdb_blas *blas = &problem->gemm.blas;
    blas->zero_alpha = once_in(random, 50);
    blas->nonzero_beta = once_in(random, 2);
    if (once_in(random, 4)) {
        pad(random, &problem->gemm);
    }
    if (!query->hipblaslt.has_workspace && once_in(random, 3)) {
        query->hipblaslt.has_workspace = true;
        query->hipblaslt.workspace_bytes =
            once_in(random, 3) ? 0 : (uint64_t)1024 << tdb_random_below(random, 19);
    }
}

static void vary_activation(uint64_t *random, tdb_blas *blas) {
    static const uint8_t with_aux[] = {TDB_ACTIVATION_GELU, TDB_ACTIVATION_RELU,
                                       TDB_ACTIVATION_CLAMP};
    if (blas->gradient) {
        blas->activation = blas->aux != 0 ? TDB_ACTIVATION_GELU : TDB_ACTIVATION_NONE;
    } else if (blas->aux != 0) {
        blas->activation = with_aux[tdb_random_below(random, TDB_COUNT(with_aux))];
    } else if (once_in(random, 3)) {
        blas->activation = (uint8_t)(1 + tdb_random_below(random, TDB_ACTIVATION_CLAMP));
    }
}

/* A gradient with no aux tensor is that of a bias of A or B. */
static void vary_bias(uint64_t *random, tdb_problem *problem) {
    tdb_blas *blas = &problem->gemm.blas;
    const uint8_t types[] = {TDB_ANY_TYPE, TDB_F32, (uint8_t)tdb_problem_type_out(problem)};
    const bool is_of_operand = blas->gradient && blas->aux == 0;
    if (is_of_operand || once_in(random, 3)) {
        blas->bias = types[tdb_random_below(random, TDB_COUNT(types))];
        blas->bias_source = is_of_operand ? (uint8_t)(1 + tdb_random_below(random, 2)) : 0;
    }
}

static void vary_scales(uint64_t *random, tdb_problem *problem) {
    tdb_blas *blas = &problem->gemm.blas;
    const uint32_t rarity = tdb_type_bytes(problem->type) == 1 ? 2 : 30;
    if (blas->scale_a == TDB_SCALE_NONE && once_in(random, rarity)) {
        blas->scale_a = once_in(random, 3) ? TDB_SCALE_VECTOR : TDB_SCALE_SCALAR;
        blas->scale_b = blas->scale_a;
    }
    blas->scale_c = once_in(random, 2 * rarity);
    blas->scale_d = once_in(random, 2 * rarity);
    blas->alpha_vector = once_in(random, 8);
    blas->amax |= once_in(random, 100);
}

void tdb_vary_for_hipblaslt(uint64_t *random, tdb_query *query, tdb_problem *problem) {
    tdb_blas *blas = &problem->gemm.blas;
    blas->grouped = 0;
    blas->sparse = 0;
    blas->pointer_array = 0;
    if (query->top == 0) {
        query->top = once_in(random, 4) ? LONG_LIST : 1;
    }
    if (problem->type == TDB_F32 && blas->compute == TDB_COMPUTE_DEFAULT && once_in(random, 8)) {
        blas->compute = TDB_COMPUTE_XF32;
    }
    vary_call(random, query, problem);
    vary_activation(random, blas);
    vary_bias(random, problem);
    vary_scales(random, problem);
}

void tdb_vary_for_rocblas(uint64_t *random, tdb_query *query, tdb_problem *problem) {
    /* CU efficiency, and the alternate fp16 with either rounding. */
    static const int64_t flags[] = {2, 4, 4 | 16};
    tdb_gemm *gemm = &problem->gemm;
    gemm->blas.pointer_array ^= once_in(random, 10);
    gemm->trans_a ^= !gemm->blas.conjugate_a && once_in(random, 20);
    gemm->trans_b ^= !gemm->blas.conjugate_b && once_in(random, 20);
    problem->named[TDB_GEMM_ATOMICS_NOT_ALLOWED] = once_in(random, 4);
    problem->named[TDB_GEMM_ATOMICS_ALLOWED] = !query->hipblaslt.deterministic &&
                                               !problem->named[TDB_GEMM_ATOMICS_NOT_ALLOWED] &&
                                               once_in(random, 4);
    problem->named[TDB_GEMM_FLAGS] =
        once_in(random, 4) ? flags[tdb_random_below(random, TDB_COUNT(flags))] : 0;
    problem->named[TDB_GEMM_BETA_VALUE] = tdb_random_below(random, TDB_FACTOR_ZERO);
    problem->named[TDB_GEMM_OUT_OF_PLACE] = once_in(random, 3);
    vary_call(random, query, problem);
}
