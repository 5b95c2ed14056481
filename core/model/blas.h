/* What follows from a gemm's BLAS options when they are left at their defaults. */
#ifndef TDB_MODEL_BLAS_H
#define TDB_MODEL_BLAS_H

#include "model/problem.h"

typedef enum {
    TDB_MATRIX_A,
    TDB_MATRIX_B,
    TDB_MATRIX_C,
    TDB_MATRIX_D,
    TDB_MATRIX_COUNT,
} tdb_blas_matrix;

/* Where a gemm keeps its later options in `named`. */
enum {
    TDB_GEMM_ATOMICS_ALLOWED,
    TDB_GEMM_ATOMICS_NOT_ALLOWED,
    TDB_GEMM_FLAGS,
    TDB_GEMM_BETA_VALUE, /* a tdb_factor_value, which counts when beta is not 0 */
    TDB_GEMM_OUT_OF_PLACE,
    TDB_GEMM_SCALE_BLOCK_N, /* the weights that share a scale; 0 for the usual block */
    TDB_GEMM_SCALE_BLOCK_K,
};

#define TDB_USUAL_SCALE_BLOCK 128

/* What a solution can ask of alpha or beta. */
typedef enum {
    TDB_FACTOR_ONE,
    TDB_FACTOR_MINUS_ONE,
    TDB_FACTOR_OTHER,
    TDB_FACTOR_ZERO,
} tdb_factor_value;

static inline tdb_compute tdb_default_compute(tdb_type type) {
    if (type == TDB_F64 || type == TDB_F64_COMPLEX) {
        return TDB_COMPUTE_F64;
    }
    return type == TDB_I8 ? TDB_COMPUTE_I32 : TDB_COMPUTE_F32;
}

/* A matrix as it lies in column-major memory. */
typedef struct {
    int64_t rows, columns;
} tdb_extent;

static inline tdb_extent tdb_matrix_extent(const tdb_gemm *gemm, tdb_blas_matrix matrix) {
    if (matrix == TDB_MATRIX_A) {
        return gemm->trans_a ? (tdb_extent){gemm->k, gemm->m} : (tdb_extent){gemm->m, gemm->k};
    }
    if (matrix == TDB_MATRIX_B) {
        return gemm->trans_b ? (tdb_extent){gemm->n, gemm->k} : (tdb_extent){gemm->k, gemm->n};
    }
    return (tdb_extent){gemm->m, gemm->n};
}

static inline int64_t tdb_leading_dimension(const tdb_gemm *gemm, tdb_blas_matrix matrix) {
    const int64_t given = gemm->blas.leading[matrix];
    return given > 0 ? given : tdb_matrix_extent(gemm, matrix).rows;
}

static inline bool tdb_is_packed(const tdb_blas *blas) {
    return (blas->leading[0] | blas->leading[1] | blas->leading[2] | blas->leading[3]) == 0;
}

static inline int64_t tdb_packed_stride(const tdb_gemm *gemm, tdb_blas_matrix matrix) {
    return tdb_product_of(tdb_leading_dimension(gemm, matrix),
                          tdb_matrix_extent(gemm, matrix).columns);
}

static inline int64_t tdb_batch_stride(const tdb_gemm *gemm, tdb_blas_matrix matrix) {
    const int64_t given = gemm->blas.strides[matrix];
    return given > 0 ? given : tdb_packed_stride(gemm, matrix);
}

#endif
