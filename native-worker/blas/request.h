/* One product as a BLAS library is to be called for it, and the memory that the call names. */
#ifndef TDB_WORKER_BLAS_REQUEST_H
#define TDB_WORKER_BLAS_REQUEST_H

#include "model/blas.h"
#include "support/error.h"

/* What hipblaslt-bench gives. */
#define TDB_USUAL_LT_WORKSPACE ((uint64_t)128 << 20)

typedef struct {
    tdb_problem problem; /* a gemm, in column-major order */
    bool has_workspace;  /* false: hipBLASLt gets the usual one, and rocBLAS keeps its handle's */
    uint64_t workspace_bytes;
    bool is_deterministic; /* rocBLAS is to allow no atomics, whatever the problem says */
} tdb_blas_request;

/* All that a call names beside its four matrices. */
typedef struct {
    void *bias, *aux, *amax;
    void *ones;       /* in f32, for scalars and vectors that scale */
    void *block_ones; /* likewise for block scales */
    void *workspace;
} tdb_blas_tensors;

/* Any type's one number, complex ones too. */
typedef union {
    uint16_t half;
    int32_t integer;
    float single[2];
    double wide[2];
} tdb_blas_scalar;

/* hipBLASLt and rocBLAS number transposes alike, from this one on. */
#define TDB_BLAS_NOT_TRANSPOSED 111

/* 0 for none, 1 for a transpose and 2 for a conjugate one. */
static inline int tdb_blas_transpose(int64_t is_transposed, uint8_t is_conjugated) {
    return is_conjugated ? 2 : is_transposed != 0;
}

tdb_type tdb_blas_matrix_type(const tdb_problem *problem, tdb_blas_matrix matrix);
tdb_compute tdb_blas_compute(const tdb_problem *problem);

/* The type of alpha and beta. */
tdb_type tdb_blas_scalar_type(const tdb_problem *problem);
tdb_blas_scalar tdb_blas_alpha(const tdb_problem *problem);
tdb_blas_scalar tdb_blas_beta(const tdb_problem *problem);

/* C and D are one matrix wherever they can be, as for nearly every caller. */
bool tdb_blas_is_in_place(const tdb_problem *problem);

#endif
