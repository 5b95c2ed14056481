/* A product as rocBLAS's gemm_ex, in any of its three forms, takes it. */
#ifndef TDB_WORKER_BLAS_ROCBLAS_CALL_H
#define TDB_WORKER_BLAS_ROCBLAS_CALL_H

#include "blas/request.h"
#include "support/buffer.h"

/* In place of a solution's number. */
#define TDB_ROCBLAS_OWN_PICK 0

/* A status of rocBLAS's. */
#define TDB_ROCBLAS_NOT_IMPLEMENTED 2

typedef struct {
    void *handle;
    const tdb_gemm *gemm;
    int transposes[2];
    tdb_blas_scalar alpha, beta;
    struct {
        const void *address; /* the caller's to set */
        int type, leading;
        int64_t stride;
    } matrices[TDB_MATRIX_COUNT];
    int compute;
    uint32_t flags;
} tdb_rocblas_call;

/* Finds the functions, and calls none. */
tdb_status tdb_rocblas_bind(void *library, tdb_error *error);

/* Each call gets a handle of its own, as a handle grows its workspace. Fails with TDB_ERROR_INPUT
 * where the library refuses, and with TDB_ERROR_UNSUPPORTED where its API cannot say the request.
 * Close the call either way. The request must outlive it. */
tdb_status tdb_rocblas_open(tdb_rocblas_call *call, const tdb_blas_request *request,
                            void *workspace, tdb_error *error);

/* Queues the product, and returns the library's status. */
int tdb_rocblas_multiply(const tdb_rocblas_call *call, int32_t solution);

/* Adds the int32_t number of each solution that can run it, and returns the library's status. */
int tdb_rocblas_list(const tdb_rocblas_call *call, tdb_buffer *solutions);

void tdb_rocblas_close(tdb_rocblas_call *call);

#endif
