/* What the back end `blas` needs of a library. It serves one problem at a time. */
#ifndef TDB_WORKER_BLAS_LIBRARY_H
#define TDB_WORKER_BLAS_LIBRARY_H

#include "blas/request.h"
#include "support/names.h"

#define TDB_SOLUTION_NAME_SIZE 96

/* A call that fails with TDB_ERROR_IO may have left the device unusable. */
typedef struct {
    const char *name;      /* "hipblaslt" */
    bool brings_workspace; /* unless it is given one */
    /* Finds the functions, and calls none. */
    tdb_status (*bind)(void *library, tdb_error *error);
    /* Takes up a problem in place of the last. The arguments must last until the next. */
    tdb_status (*open)(const tdb_blas_request *request, const tdb_device *device,
                       const tdb_blas_tensors *tensors, tdb_error *error);
    /* Gives the solution that the library picks, or an empty text where it does not tell. */
    void (*name_own_pick)(char name[TDB_SOLUTION_NAME_SIZE]);
    /* Adds the solutions that can run the problem. */
    tdb_status (*list)(tdb_names *solutions, tdb_error *error);
    /* Sets what `launch` runs: a solution, or with NULL the library's own pick. */
    tdb_status (*choose)(const char *solution, tdb_error *error);
    /* Queues the product, and returns the library's status. */
    int (*launch)(void *const matrices[TDB_MATRIX_COUNT]);
} tdb_timed_library;

extern const tdb_timed_library tdb_timed_hipblaslt;
extern const tdb_timed_library tdb_timed_rocblas;
extern const tdb_timed_library tdb_timed_cublaslt;

#define TDB_FAIL_NOT_OFFERED(error)                                                                \
    TDB_FAIL(error, TDB_ERROR_INPUT, "the library does not offer it for this problem")

#endif
