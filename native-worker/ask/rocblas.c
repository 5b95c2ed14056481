/* Has rocBLAS run a GEMM on the stand-in, and tells from the launches what it chose. */
#include <dlfcn.h>
#include <stdlib.h>

#include "ask/blas.h"
#include "runtime/vendor.h"
#include "stand_in/stand_in.h"

enum {
    BY_DEFAULT = 0,
    BY_SOLUTION_INDEX = 1,
    XF32_MATH = 1,
    NOT_IMPLEMENTED = 2,
    MAX_POINTERS = 1 << 24,
    /* rocBLAS refuses a matrix that is not aligned to its elements, of up to 16 bytes. */
    POINTERS_APART = 2,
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

/* Any type's one number, complex ones too. */
typedef union {
    uint16_t half;
    int32_t integer;
    float single[2];
    double wide[2];
} scalar;

typedef struct {
    void *handle;
    const tdb_gemm *gemm;
    int transposes[2];
    scalar alpha, beta;
    struct {
        const void *address;
        int type, leading;
        int64_t stride;
    } matrices[TDB_MATRIX_COUNT];
    int compute;
    uint32_t flags;
} gemm_call;

#define PASS_SIZES(call)                                                                           \
    (call)->handle, (call)->transposes[0], (call)->transposes[1], (int)(call)->gemm->m,            \
        (int)(call)->gemm->n, (int)(call)->gemm->k
#define PASS_PLAIN(matrix) (matrix).address, (matrix).type, (matrix).leading
#define PASS_STRIDED(matrix) PASS_PLAIN(matrix), (matrix).stride
#define PASS_GEMM(call, PASS)                                                                      \
    PASS_SIZES(call), &(call)->alpha, PASS((call)->matrices[0]), PASS((call)->matrices[1]),        \
        &(call)->beta, PASS((call)->matrices[2]), PASS((call)->matrices[3])

static tdb_status bind(void *library, tdb_error *error) {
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

static int run(const gemm_call *call, int algorithm, int32_t index) {
    const int batch = (int)call->gemm->g;
    if (call->gemm->blas.pointer_array) {
        return api.run_pointers(PASS_GEMM(call, PASS_PLAIN), batch, call->compute, algorithm, index,
                                call->flags);
    }
    if (batch > 1) {
        return api.run_strided(PASS_GEMM(call, PASS_STRIDED), batch, call->compute, algorithm,
                               index, call->flags);
    }
    return api.run_single(PASS_GEMM(call, PASS_PLAIN), call->compute, algorithm, index,
                          call->flags);
}

static int list(const gemm_call *call, int32_t *indices, int32_t *count) {
    const int batch = (int)call->gemm->g;
    if (call->gemm->blas.pointer_array) {
        return api.list_pointers(PASS_GEMM(call, PASS_PLAIN), batch, call->compute,
                                 BY_SOLUTION_INDEX, call->flags, indices, count);
    }
    return api.list_strided(PASS_GEMM(call, PASS_STRIDED), batch, call->compute, BY_SOLUTION_INDEX,
                            call->flags, indices, count);
}

/* rocblas_datatype; 0 for a type that rocBLAS lacks. */
static int type_number(tdb_type type) {
    static const int numbers[TDB_TYPE_COUNT] = {
        [TDB_F16] = 150,         [TDB_F32] = 151, [TDB_F64] = 152, [TDB_F32_COMPLEX] = 154,
        [TDB_F64_COMPLEX] = 155, [TDB_I8] = 160,  [TDB_I32] = 162, [TDB_BF16] = 168,
    };
    return numbers[type];
}

static tdb_type sum_type(const tdb_problem *problem) {
    const bool is_complex = tdb_type_is_complex(problem->type);
    switch (tdb_blas_compute(problem)) {
    case TDB_COMPUTE_F32:
    case TDB_COMPUTE_XF32:
        return is_complex ? TDB_F32_COMPLEX : TDB_F32;
    case TDB_COMPUTE_F64:
        return is_complex ? TDB_F64_COMPLEX : TDB_F64;
    case TDB_COMPUTE_F16:
        return TDB_F16;
    case TDB_COMPUTE_I32:
        return TDB_I32;
    default:
        return TDB_TYPE_UNSET;
    }
}

/* `value` is from -1 to 2. */
static scalar make_scalar(tdb_type type, int value) {
    static const uint16_t halves[] = {0xBC00, 0, 0x3C00, 0x4000};
    scalar number = {.wide = {0, 0}};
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

static bool has_only_rocblas_options(const tdb_gemm *gemm) {
    const tdb_blas *blas = &gemm->blas;
    return (blas->bias | blas->aux | blas->activation | blas->gradient | blas->scale_a |
            blas->scale_b | blas->scale_c | blas->scale_d | blas->alpha_vector | blas->amax |
            blas->swizzle_a | blas->swizzle_b | blas->sparse | blas->grouped | blas->split_k |
            gemm->scaled) == 0;
}

static tdb_status check_can_be_said(const tdb_problem *problem, tdb_error *error) {
    const tdb_gemm *gemm = &problem->gemm;
    bool has_types = type_number(sum_type(problem)) != 0;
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

/* C and D are one matrix wherever they can be, as for nearly every caller. */
static bool is_in_place(const tdb_problem *problem) {
    const tdb_gemm *gemm = &problem->gemm;
    return !problem->named[TDB_GEMM_OUT_OF_PLACE] &&
           tdb_blas_matrix_type(problem, TDB_MATRIX_C) == tdb_problem_type_out(problem) &&
           tdb_leading_dimension(gemm, TDB_MATRIX_C) == tdb_leading_dimension(gemm, TDB_MATRIX_D) &&
           tdb_batch_stride(gemm, TDB_MATRIX_C) == tdb_batch_stride(gemm, TDB_MATRIX_D);
}

/* No matrix is read, but an array of pointers can be. So each matrix starts at an entry of its own
 * in `pointers`, and no two have the same address. */
static void describe(const tdb_blas_question *question, const void **pointers, gemm_call *call) {
    static const int betas[] = {
        [TDB_FACTOR_ONE] = 1, [TDB_FACTOR_MINUS_ONE] = -1, [TDB_FACTOR_OTHER] = 2};
    const tdb_problem *problem = &question->problem;
    const tdb_gemm *gemm = &problem->gemm;
    const tdb_type sum = sum_type(problem);
    *call = (gemm_call){
        .gemm = gemm,
        .transposes = {tdb_blas_transpose(gemm->trans_a, gemm->blas.conjugate_a),
                       tdb_blas_transpose(gemm->trans_b, gemm->blas.conjugate_b)},
        .alpha = make_scalar(sum, !gemm->blas.zero_alpha),
        .beta = make_scalar(
            sum, gemm->blas.nonzero_beta ? betas[problem->named[TDB_GEMM_BETA_VALUE]] : 0),
        .compute = type_number(sum),
        .flags = (uint32_t)problem->named[TDB_GEMM_FLAGS],
    };
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        const bool is_c_again = matrix == TDB_MATRIX_D && is_in_place(problem);
        call->matrices[matrix].address =
            &pointers[(size_t)POINTERS_APART * (is_c_again ? TDB_MATRIX_C : matrix)];
        call->matrices[matrix].type = type_number(tdb_blas_matrix_type(problem, matrix));
        call->matrices[matrix].leading = (int)tdb_leading_dimension(gemm, matrix);
        call->matrices[matrix].stride = tdb_batch_stride(gemm, matrix);
    }
}

/* A workspace of 0 bytes would give the handle its own again, and one byte is as good as none. */
static int prepare_handle(const tdb_blas_question *question, void *handle) {
    int status = 0;
    if (question->has_workspace) {
        status = api.set_workspace(handle, &api,
                                   question->workspace_bytes > 0 ? question->workspace_bytes : 1);
    }
    const int64_t *named = question->problem.named;
    const bool forbids = question->is_deterministic || named[TDB_GEMM_ATOMICS_NOT_ALLOWED];
    if (status == 0 && (forbids || named[TDB_GEMM_ATOMICS_ALLOWED])) {
        status = api.set_atomics(handle, !forbids);
    }
    if (status == 0 && question->problem.gemm.blas.compute == TDB_COMPUTE_XF32) {
        status = api.set_math(handle, XF32_MATH);
    }
    return status;
}

/* A split of K has helpers before and after the product. Only the product's name has a tile. */
static const tdb_launch *take_product(void) {
    const tdb_launch *launches = NULL;
    const size_t count = tdb_stand_in_take_launches(&launches);
    const tdb_launch *product = NULL;
    for (size_t position = 0; position < count; position++) {
        const tdb_launch *launch = &launches[position];
        if (strstr(launch->kernel, "_MT") != NULL || strstr(launch->kernel, "gemv") != NULL) {
            return launch;
        }
        product = product == NULL || !launch->is_built_in ? launch : product;
    }
    return product;
}

static const char *kind_of(const tdb_launch *launch) {
    Dl_info launcher;
    if (dladdr(launch->call_site, &launcher) != 0 &&
        strstr(tdb_path_name(launcher.dli_fname), tdb_hipblaslt_api.name) != NULL) {
        return "forwarded";
    }
    if (launch->is_built_in) {
        return strstr(launch->kernel, "gemv") != NULL ? "gemv" : "built-in";
    }
    return strstr(launch->kernel, "_KLS") != NULL || strstr(launch->kernel, "_ISA000") != NULL
               ? "fallback"
               : "kernel";
}

/* rocBLAS never tells which solution it took. Where just one launches this kernel, it is that. */
static int32_t find_index(const gemm_call *call, const char *kernel) {
    int32_t count = 0;
    int32_t *indices =
        list(call, NULL, &count) == 0 && count > 0 ? calloc((size_t)count, sizeof *indices) : NULL;
    count = indices != NULL && list(call, indices, &count) == 0 ? count : 0;
    int32_t index = 0;
    size_t match_count = 0;
    for (int32_t position = 0; position < count; position++) {
        const int status = run(call, BY_SOLUTION_INDEX, indices[position]);
        const tdb_launch *launch = take_product();
        if (status == 0 && launch != NULL && launch->kernel == kernel) {
            index = indices[position];
            match_count++;
        }
    }
    free(indices);
    return match_count == 1 ? index : 0;
}

static tdb_status run_and_tell(const gemm_call *call, bool wants_index, tdb_buffer *reply,
                               tdb_error *error) {
    const int status = run(call, BY_DEFAULT, 0);
    const tdb_launch *launch = take_product();
    if (status != 0 && status != NOT_IMPLEMENTED) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "status %d from rocBLAS's gemm_ex", status);
    }
    if (status != 0 || launch == NULL) {
        tdb_buffer_add_string(reply, status != 0 ? "none" : "nothing");
        return TDB_OK;
    }
    const char *kernel = launch->kernel;
    tdb_buffer_format(reply, "%s\t", kind_of(launch));
    const int32_t index = wants_index ? find_index(call, kernel) : 0;
    if (index != 0) {
        tdb_buffer_format(reply, "%d %s", (int)index, kernel);
    } else {
        tdb_buffer_format(reply, "? %s", kernel);
    }
    return TDB_OK;
}

/* A handle grows its workspace, so each question gets a new one. */
static tdb_status ask_new_handle(const tdb_blas_question *question, gemm_call *call,
                                 tdb_buffer *reply, tdb_error *error) {
    int status = api.create(&call->handle);
    if (status != 0) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "status %d from rocblas_create_handle", status);
    }
    status = prepare_handle(question, call->handle);
    take_product();
    const tdb_status outcome =
        status == 0 ? run_and_tell(call, question->wants_index, reply, error)
                    : TDB_FAIL(error, TDB_ERROR_INPUT, "status %d from setting the handle", status);
    api.destroy(call->handle);
    return outcome;
}

static tdb_status ask(const tdb_blas_question *question, const tdb_device *device,
                      tdb_buffer *reply, tdb_error *error) {
    (void)device;
    const tdb_gemm *gemm = &question->problem.gemm;
    TDB_TRY(check_can_be_said(&question->problem, error));
    const size_t count = (size_t)POINTERS_APART * TDB_MATRIX_COUNT +
                         (gemm->blas.pointer_array ? (size_t)gemm->g : 0);
    const void **pointers = malloc(count * sizeof *pointers);
    if (pointers == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t position = 0; position < count; position++) {
        pointers[position] = &pointers[position / POINTERS_APART * POINTERS_APART];
    }
    gemm_call call;
    describe(question, pointers, &call);
    const tdb_status status = ask_new_handle(question, &call, reply, error);
    free(pointers);
    return status;
}

const tdb_blas_library tdb_rocblas_api = {
    .name = "rocblas",
    .tables_variable = "ROCBLAS_TENSILE_LIBPATH",
    .bind = bind,
    .ask = ask,
};
