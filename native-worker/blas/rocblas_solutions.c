/* Lists and runs the solutions of rocBLAS. */
#include <stdio.h>

#include "blas/library.h"
#include "blas/rocblas_call.h"

static struct {
    tdb_rocblas_call call;
    tdb_buffer solutions; /* of int32_t */
    int32_t chosen;
} offer;

static tdb_status open_problem(const tdb_blas_request *request, const tdb_device *device,
                               const tdb_blas_tensors *tensors, tdb_error *error) {
    (void)device;
    tdb_rocblas_close(&offer.call);
    tdb_buffer_truncate(&offer.solutions, 0);
    return tdb_rocblas_open(&offer.call, request, tensors->workspace, error);
}

static void name_own_pick(char name[TDB_SOLUTION_NAME_SIZE]) {
    name[0] = '\0';
}

/* rocBLAS checks the matrices' addresses as it lists, so the product has been launched before. */
static tdb_status fetch_solutions(tdb_error *error) {
    const int status =
        offer.solutions.size == 0 ? tdb_rocblas_list(&offer.call, &offer.solutions) : 0;
    return status == 0
               ? tdb_buffer_status(&offer.solutions, error)
               : TDB_FAIL(error, TDB_ERROR_INPUT, "status %d from rocBLAS's get_solutions", status);
}

static tdb_status list(tdb_names *solutions, tdb_error *error) {
    TDB_TRY(fetch_solutions(error));
    for (size_t position = 0; position < TDB_ITEM_COUNT(int32_t, offer.solutions); position++) {
        char name[TDB_SOLUTION_NAME_SIZE];
        bool is_new = false;
        snprintf(name, sizeof name, "%d", (int)TDB_ITEMS(int32_t, offer.solutions)[position]);
        TDB_TRY(tdb_names_add_new(solutions, tdb_text_of(name), &is_new, error));
    }
    return TDB_OK;
}

static tdb_status choose(const char *solution, tdb_error *error) {
    offer.chosen = TDB_ROCBLAS_OWN_PICK;
    int64_t number = 0;
    if (solution == NULL) {
        return TDB_OK;
    }
    TDB_TRY(fetch_solutions(error));
    const bool is_number = tdb_text_to_integer(tdb_text_of(solution), &number);
    for (size_t position = 0; is_number && position < TDB_ITEM_COUNT(int32_t, offer.solutions);
         position++) {
        if (TDB_ITEMS(int32_t, offer.solutions)[position] == number) {
            offer.chosen = (int32_t)number;
            return TDB_OK;
        }
    }
    return TDB_FAIL_NOT_OFFERED(error);
}

static int launch(void *const matrices[TDB_MATRIX_COUNT]) {
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        offer.call.matrices[matrix].address = matrices[matrix];
    }
    return tdb_rocblas_multiply(&offer.call, offer.chosen);
}

const tdb_timed_library tdb_timed_rocblas = {
    .name = "rocblas",
    .brings_workspace = true,
    .bind = tdb_rocblas_bind,
    .open = open_problem,
    .name_own_pick = name_own_pick,
    .list = list,
    .choose = choose,
    .launch = launch,
};
