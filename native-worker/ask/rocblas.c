/* Has rocBLAS run a GEMM on the stand-in, and tells from the launches what it chose. */
#include <dlfcn.h>
#include <stdlib.h>

#include "ask/blas.h"
#include "blas/rocblas_call.h"
#include "stand_in/stand_in.h"

enum {
    /* rocBLAS refuses a matrix that is not aligned to its elements, of up to 16 bytes. */
    POINTERS_APART = 2,
};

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
static int32_t find_index(const tdb_rocblas_call *call, const char *kernel) {
    tdb_buffer solutions = {0};
    tdb_rocblas_list(call, &solutions);
    int32_t index = 0;
    size_t match_count = 0;
    for (size_t position = 0; position < TDB_ITEM_COUNT(int32_t, solutions); position++) {
        const int32_t solution = TDB_ITEMS(int32_t, solutions)[position];
        const int status = tdb_rocblas_multiply(call, solution);
        const tdb_launch *launch = take_product();
        if (status == 0 && launch != NULL && launch->kernel == kernel) {
            index = solution;
            match_count++;
        }
    }
    tdb_buffer_free(&solutions);
    return match_count == 1 ? index : 0;
}

static tdb_status run_and_tell(const tdb_rocblas_call *call, bool wants_index, tdb_buffer *reply,
                               tdb_error *error) {
    const int status = tdb_rocblas_multiply(call, TDB_ROCBLAS_OWN_PICK);
    const tdb_launch *launch = take_product();
    if (status != 0 && status != TDB_ROCBLAS_NOT_IMPLEMENTED) {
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

/* No matrix is read, but an array of pointers can be. So each matrix starts at an entry of its own
 * in such an array, and no two have the same address. */
static tdb_status run_without_matrices(const tdb_blas_question *question, tdb_rocblas_call *call,
                                       tdb_buffer *reply, tdb_error *error) {
    const tdb_problem *problem = &question->request.problem;
    const size_t count = (size_t)POINTERS_APART * TDB_MATRIX_COUNT +
                         (problem->gemm.blas.pointer_array ? (size_t)problem->gemm.g : 0);
    const void **pointers = malloc(count * sizeof *pointers);
    if (pointers == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (size_t position = 0; position < count; position++) {
        pointers[position] = &pointers[position / POINTERS_APART * POINTERS_APART];
    }
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        const bool is_c_again = matrix == TDB_MATRIX_D && tdb_blas_is_in_place(problem);
        call->matrices[matrix].address =
            &pointers[(size_t)POINTERS_APART * (is_c_again ? TDB_MATRIX_C : matrix)];
    }
    take_product();
    const tdb_status status = run_and_tell(call, question->wants_index, reply, error);
    free(pointers);
    return status;
}

static tdb_status ask(const tdb_blas_question *question, const tdb_device *device,
                      tdb_buffer *reply, tdb_error *error) {
    (void)device;
    static max_align_t unused_workspace;
    tdb_rocblas_call call;
    tdb_status status = tdb_rocblas_open(&call, &question->request, &unused_workspace, error);
    status = status == TDB_OK ? run_without_matrices(question, &call, reply, error) : status;
    tdb_rocblas_close(&call);
    return status;
}

const tdb_blas_library tdb_rocblas_api = {
    .name = "rocblas",
    .tables_variable = "ROCBLAS_TENSILE_LIBPATH",
    .bind = tdb_rocblas_bind,
    .ask = ask,
};
