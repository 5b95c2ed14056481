/* Rewrites a gemm between row-major and column-major order. */
#include "workloads/order.h"

/* Of options in which 1 is A and 2 is B. */
static uint8_t other_side(uint8_t side) {
    return side == 0 ? 0 : 3 - side;
}

static uint8_t swap_compute(uint8_t compute) {
    if (compute == TDB_COMPUTE_F32_FP8_BF8) {
        return TDB_COMPUTE_F32_BF8_FP8;
    }
    return compute == TDB_COMPUTE_F32_BF8_FP8 ? TDB_COMPUTE_F32_FP8_BF8 : compute;
}

static void swap_sides(tdb_problem *problem) {
    const tdb_problem before = *problem;
    const tdb_blas *old = &before.gemm.blas;
    tdb_gemm *gemm = &problem->gemm;
    problem->type = tdb_problem_type_b(&before);
    problem->type_b = before.type;
    problem->type_out = tdb_problem_type_out(&before);
    gemm->m = before.gemm.n;
    gemm->n = before.gemm.m;
    gemm->trans_a = before.gemm.trans_b;
    gemm->trans_b = before.gemm.trans_a;
    for (size_t side = 0; side < 2; side++) {
        gemm->blas.leading[side] = old->leading[1 - side];
        gemm->blas.strides[side] = old->strides[1 - side];
    }
    gemm->blas.conjugate_a = old->conjugate_b;
    gemm->blas.conjugate_b = old->conjugate_a;
    gemm->blas.scale_a = old->scale_b;
    gemm->blas.scale_b = old->scale_a;
    gemm->blas.swizzle_a = old->swizzle_b;
    gemm->blas.swizzle_b = old->swizzle_a;
    gemm->blas.bias_source = other_side(old->bias_source);
    gemm->blas.sparse = other_side(old->sparse);
    gemm->blas.compute = swap_compute(old->compute);
}

/* A row-major product with a transposed result has a column-major one already. */
static void keep_sides(tdb_gemm *gemm) {
    gemm->trans_a = !gemm->trans_a;
    gemm->trans_b = !gemm->trans_b;
    gemm->trans_o = 0;
}

bool tdb_problem_reorder(tdb_problem *problem, tdb_matrix_order given, tdb_matrix_order wanted) {
    if (problem->operation != TDB_GEMM || given == TDB_OWN_ORDER || given == wanted) {
        return false;
    }
    tdb_gemm *gemm = &problem->gemm;
    if (gemm->trans_o != 0) {
        keep_sides(gemm);
    } else {
        swap_sides(problem);
    }
    if (wanted == TDB_COLUMN_MAJOR && gemm->scaled != 0) {
        gemm->blas.scale_a = gemm->blas.scale_b = TDB_SCALE_BLOCK;
        gemm->scaled = gemm->trans_scale_a = gemm->trans_scale_b = 0;
    } else if (gemm->blas.scale_a == TDB_SCALE_BLOCK && gemm->blas.scale_b == TDB_SCALE_BLOCK) {
        gemm->blas.scale_a = gemm->blas.scale_b = TDB_SCALE_NONE;
        gemm->scaled = 1;
    }
    return true;
}
