/* Works out the types and the factors of a BLAS call. */
#include "blas/request.h"

tdb_type tdb_blas_matrix_type(const tdb_problem *problem, tdb_blas_matrix matrix) {
    if (matrix == TDB_MATRIX_A) {
        return problem->type;
    }
    if (matrix == TDB_MATRIX_B) {
        return tdb_problem_type_b(problem);
    }
    const tdb_type type_c = problem->gemm.blas.type_c;
    return matrix == TDB_MATRIX_C && type_c != TDB_TYPE_UNSET ? type_c
                                                              : tdb_problem_type_out(problem);
}

tdb_compute tdb_blas_compute(const tdb_problem *problem) {
    const tdb_compute given = problem->gemm.blas.compute;
    return given != TDB_COMPUTE_DEFAULT ? given : tdb_default_compute(problem->type);
}

tdb_type tdb_blas_scalar_type(const tdb_problem *problem) {
    const bool is_complex = tdb_type_is_complex(problem->type);
    switch (tdb_blas_compute(problem)) {
    case TDB_COMPUTE_F64:
        return is_complex ? TDB_F64_COMPLEX : TDB_F64;
    case TDB_COMPUTE_F16:
        return TDB_F16;
    case TDB_COMPUTE_I32:
        return TDB_I32;
    default:
        return is_complex ? TDB_F32_COMPLEX : TDB_F32;
    }
}

/* `value` is from -1 to 2. */
static tdb_blas_scalar make_scalar(tdb_type type, int value) {
    static const uint16_t halves[] = {0xBC00, 0, 0x3C00, 0x4000};
    tdb_blas_scalar number = {.wide = {0, 0}};
    if (type == TDB_F16) {
        number.half = halves[value + 1];
    } else if (type == TDB_I32) {
        number.integer = value;
    } else if (type == TDB_F64 || type == TDB_F64_COMPLEX) {
        number.wide[0] = value;
    } else {
        number.single[0] = (float)value;
    }
    return number;
}

tdb_blas_scalar tdb_blas_alpha(const tdb_problem *problem) {
    return make_scalar(tdb_blas_scalar_type(problem), !problem->gemm.blas.zero_alpha);
}

tdb_blas_scalar tdb_blas_beta(const tdb_problem *problem) {
    static const int values[] = {
        [TDB_FACTOR_ONE] = 1, [TDB_FACTOR_MINUS_ONE] = -1, [TDB_FACTOR_OTHER] = 2};
    const bool is_zero = !problem->gemm.blas.nonzero_beta;
    return make_scalar(tdb_blas_scalar_type(problem),
                       is_zero ? 0 : values[problem->named[TDB_GEMM_BETA_VALUE]]);
}

bool tdb_blas_is_in_place(const tdb_problem *problem) {
    const tdb_gemm *gemm = &problem->gemm;
    return !problem->named[TDB_GEMM_OUT_OF_PLACE] &&
           tdb_blas_matrix_type(problem, TDB_MATRIX_C) == tdb_problem_type_out(problem) &&
           tdb_leading_dimension(gemm, TDB_MATRIX_C) == tdb_leading_dimension(gemm, TDB_MATRIX_D) &&
           tdb_batch_stride(gemm, TDB_MATRIX_C) == tdb_batch_stride(gemm, TDB_MATRIX_D);
}
