/* Calls rocBLAS's gemm_ex, and lists its solutions. */
#include "blas/rocblas_call.h"

#include "runtime/vendor.h"

enum {
    BY_DEFAULT = 0,
    BY_SOLUTION_INDEX = 1,
    XF32_MATH = 1,
    MAX_POINTERS = 1 << 24,
};

/* The parameters that all forms of gemm_ex share, with or without a stride after each matrix. */
#define MATRIX const void *, int, int
#define SIZES void *, int, int, int, int, int
#define PLAIN_GEMM SIZES, const void *, MATRIX, MATRIX, const void *, MATRIX, MATRIX
#define STRIDED_GEMM                                                                               \
    SIZES, const void *, MATRIX, int64_t, MATRIX, int64_t, const void *, MATRIX, int64_t, MATRIX,  \
        int64_t

static struct {
    int (*create)(void **handle);
    int (*destroy)(void *handle);
    int (*set_workspace)(void *handle, void *memory, size_t size);
    int (*set_atomics)(void *handle, int are_allowed);
    int (*set_math)(void *handle, int mode);
    /* Each ends in a batch count unless it is single, then compute type, algorithm, index, flags.
     */
    int (*run_single)(PLAIN_GEMM, int, int, int32_t, uint32_t);
    int (*run_pointers)(PLAIN_GEMM, int, int, int, int32_t, uint32_t);
    int (*run_strided)(STRIDED_GEMM, int, int, int, int32_t, uint32_t);
    /* These end in batch count, compute type, algorithm, flags, the list and its length. */
    int (*list_pointers)(PLAIN_GEMM, int, int, int, uint32_t, int32_t *, int32_t *);
    int (*list_strided)(STRIDED_GEMM, int, int, int, uint32_t, int32_t *, int32_t *);
} api;

#define PASS_SIZES(call)                                                                           \
    (call)->handle, (call)->transposes[0], (call)->transposes[1], (int)(call)->gemm->m,            \
        (int)(call)->gemm->n, (int)(call)->gemm->k
#define PASS_PLAIN(matrix) (matrix).address, (matrix).type, (matrix).leading
#define PASS_STRIDED(matrix) PASS_PLAIN(matrix), (matrix).stride
#define PASS_GEMM(call, PASS)                                                                      \
    PASS_SIZES(call), &(call)->alpha, PASS((call)->matrices[0]), PASS((call)->matrices[1]),        \
        &(call)->beta, PASS((call)->matrices[2]), PASS((call)->matrices[3])

tdb_status tdb_rocblas_bind(void *library, tdb_error *error) {
    const struct {
        const char *name;
        void *member;
    } calls[] = {
        {"rocblas_create_handle", &api.create},
        {"rocblas_destroy_handle", &api.destroy},
        {"rocblas_set_workspace", &api.set_workspace},
        {"rocblas_set_atomics_mode", &api.set_atomics},
        {"rocblas_set_math_mode", &api.set_math},
        {"rocblas_gemm_ex", &api.run_single},
        {"rocblas_gemm_batched_ex", &api.run_pointers},
        {"rocblas_gemm_strided_batched_ex", &api.run_strided},
        {"rocblas_gemm_batched_ex_get_solutions", &api.list_pointers},
        {"rocblas_gemm_strided_batched_ex_get_solutions", &api.list_strided},
    };
    for (size_t position = 0; position < TDB_COUNT(calls); position++) {
        TDB_TRY(tdb_bind(library, calls[position].name, calls[position].member, error));
    }
    return TDB_OK;
}

int tdb_rocblas_multiply(const tdb_rocblas_call *call, int32_t solution) {
    const int algorithm = solution != TDB_ROCBLAS_OWN_PICK ? BY_SOLUTION_INDEX : BY_DEFAULT;
    const int batch = (int)call->gemm->g;
    if (call->gemm->blas.pointer_array) {
        return api.run_pointers(PASS_GEMM(call, PASS_PLAIN), batch, call->compute, algorithm,
                                solution, call->flags);
    }
    if (batch > 1) {
        return api.run_strided(PASS_GEMM(call, PASS_STRIDED), batch, call->compute, algorithm,
                               solution, call->flags);
    }
    return api.run_single(PASS_GEMM(call, PASS_PLAIN), call->compute, algorithm, solution,
                          call->flags);
}

static int list(const tdb_rocblas_call *call, int32_t *indices, int32_t *count) {
    const int batch = (int)call->gemm->g;
    if (call->gemm->blas.pointer_array) {
        return api.list_pointers(PASS_GEMM(call, PASS_PLAIN), batch, call->compute,
                                 BY_SOLUTION_INDEX, call->flags, indices, count);
    }
    return api.list_strided(PASS_GEMM(call, PASS_STRIDED), batch, call->compute, BY_SOLUTION_INDEX,
                            call->flags, indices, count);
}

int tdb_rocblas_list(const tdb_rocblas_call *call, tdb_buffer *solutions) {
    int32_t count = 0;
    int status = list(call, NULL, &count);
    char *room = status == 0 && count > 0
                     ? tdb_buffer_reserve(solutions, (size_t)count * sizeof(int32_t))
                     : NULL;
    if (room != NULL) {
        status = list(call, (void *)room, &count);
        tdb_buffer_commit(solutions, room + (status == 0 ? (size_t)count * sizeof(int32_t) : 0));
    }
    return status;
}

/* rocblas_datatype; 0 for a type that rocBLAS lacks. */
static int type_number(tdb_type type) {
    static const int numbers[TDB_TYPE_COUNT] = {
        [TDB_F16] = 150,         [TDB_F32] = 151, [TDB_F64] = 152, [TDB_F32_COMPLEX] = 154,
        [TDB_F64_COMPLEX] = 155, [TDB_I8] = 160,  [TDB_I32] = 162, [TDB_BF16] = 168,
    };
    return numbers[type];
}

static bool has_only_rocblas_options(const tdb_gemm *gemm) {
    const tdb_blas *blas = &gemm->blas;
    return (blas->bias | blas->aux | blas->activation | blas->gradient | blas->scale_a |
            blas->scale_b | blas->scale_c | blas->scale_d | blas->alpha_vector | blas->amax |
            blas->swizzle_a | blas->swizzle_b | blas->sparse | blas->grouped | blas->split_k |
            gemm->scaled) == 0;
}

static tdb_status check_can_be_said(const tdb_problem *problem, tdb_error *error) {
    const tdb_gemm *gemm = &problem->gemm;
    bool has_types = tdb_blas_compute(problem) < TDB_COMPUTE_F32_F16;
    bool fits = gemm->n <= INT32_MAX && gemm->k <= INT32_MAX && gemm->m <= INT32_MAX &&
                gemm->g <= (gemm->blas.pointer_array ? MAX_POINTERS : INT32_MAX);
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        has_types &= type_number(tdb_blas_matrix_type(problem, matrix)) != 0;
        fits &= tdb_leading_dimension(gemm, matrix) <= INT32_MAX;
    }
    if (!has_only_rocblas_options(gemm)) {
        return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                        "rocBLAS's gemm_ex has no epilogues or scales");
    }
    if (!has_types) {
        return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED, "rocBLAS's gemm_ex has no such type");
    }
    return fits ? TDB_OK
                : TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                           "a size is too large for rocBLAS's gemm_ex");
}

static void describe(const tdb_problem *problem, tdb_rocblas_call *call) {
    const tdb_gemm *gemm = &problem->gemm;
    *call = (tdb_rocblas_call){
        .gemm = gemm,
        .transposes = {TDB_BLAS_NOT_TRANSPOSED +
                           tdb_blas_transpose(gemm->trans_a, gemm->blas.conjugate_a),
                       TDB_BLAS_NOT_TRANSPOSED +
                           tdb_blas_transpose(gemm->trans_b, gemm->blas.conjugate_b)},
        .alpha = tdb_blas_alpha(problem),
        .beta = tdb_blas_beta(problem),
        .compute = type_number(tdb_blas_scalar_type(problem)),
        .flags = (uint32_t)problem->named[TDB_GEMM_FLAGS],
    };
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        call->matrices[matrix].type = type_number(tdb_blas_matrix_type(problem, matrix));
        call->matrices[matrix].leading = (int)tdb_leading_dimension(gemm, matrix);
        call->matrices[matrix].stride = tdb_batch_stride(gemm, matrix);
    }
}

/* A workspace of 0 bytes would give the handle its own again, and one byte is as good as none. */
static int prepare_handle(const tdb_blas_request *request, void *workspace, void *handle) {
    int status = 0;
    if (request->has_workspace) {
        status = api.set_workspace(handle, workspace,
                                   request->workspace_bytes > 0 ? request->workspace_bytes : 1);
    }
    const int64_t *named = request->problem.named;
    const bool forbids = request->is_deterministic || named[TDB_GEMM_ATOMICS_NOT_ALLOWED];
    if (status == 0 && (forbids || named[TDB_GEMM_ATOMICS_ALLOWED])) {
        status = api.set_atomics(handle, !forbids);
    }
    if (status == 0 && request->problem.gemm.blas.compute == TDB_COMPUTE_XF32) {
        status = api.set_math(handle, XF32_MATH);
    }
    return status;
}

tdb_status tdb_rocblas_open(tdb_rocblas_call *call, const tdb_blas_request *request,
                            void *workspace, tdb_error *error) {
    *call = (tdb_rocblas_call){0};
    TDB_TRY(check_can_be_said(&request->problem, error));
    describe(&request->problem, call);
    int status = api.create(&call->handle);
    if (status != 0) {
        call->handle = NULL;
        return TDB_FAIL(error, TDB_ERROR_INPUT, "status %d from rocblas_create_handle", status);
    }
    status = prepare_handle(request, workspace, call->handle);
    return status == 0
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT, "status %d from setting the handle", status);
}

void tdb_rocblas_close(tdb_rocblas_call *call) {
    if (call->handle != NULL) {
        api.destroy(call->handle);
    }
    call->handle = NULL;
}
