/* A product described to hipBLASLt's C API, or to cuBLASLt's, which differs only in its numbers. */
#ifndef TDB_WORKER_BLAS_LT_CALL_H
#define TDB_WORKER_BLAS_LT_CALL_H

#include "blas/request.h"

typedef enum {
    TDB_LT_COMPUTE_NUMBER,
    TDB_LT_PRODUCT_NUMBER,
    TDB_LT_LAYOUT_NUMBER,
    TDB_LT_PREFERENCE_NUMBER,
} tdb_lt_number_kind;

typedef struct {
    const char *title;
    const char *prefix; /* of its functions */
    int not_transposed;
    size_t result_bytes; /* of one of the heuristic's results, which starts with the algorithm */
    /* Its own number for one of hipBLASLt's, or -1. NULL for hipBLASLt. */
    int (*renumber)(tdb_lt_number_kind kind, int number);
} tdb_lt_dialect;

extern const tdb_lt_dialect tdb_hipblaslt_dialect;

typedef struct {
    const tdb_blas_request *request;
    const tdb_device *device;
    const tdb_blas_tensors *tensors;
    void *handle, *product, *layouts[TDB_MATRIX_COUNT], *preference;
    uint64_t workspace_bytes;
    tdb_blas_scalar alpha, beta;
    tdb_status status; /* the first failure, after which nothing more is set */
    tdb_error *error;
} tdb_lt_call;

/* Finds the functions, and calls none. A process binds one library. */
tdb_status tdb_lt_bind(const tdb_lt_dialect *dialect, void *library, tdb_error *error);

/* Fails with TDB_ERROR_INPUT where the library refuses, and with TDB_ERROR_UNSUPPORTED where its
 * API cannot say the request. Close the call either way. The arguments must outlive it. */
tdb_status tdb_lt_open(tdb_lt_call *call, const tdb_blas_request *request, const tdb_device *device,
                       const tdb_blas_tensors *tensors, tdb_error *error);

/* The library's number for a type; -1 when it has none. */
int tdb_lt_type(const tdb_device *device, tdb_type type);
int tdb_lt_compute(const tdb_problem *problem);

/* Gives up to `wanted` of the heuristic's results, the library's pick first. */
tdb_status tdb_lt_choose(const tdb_lt_call *call, int wanted, void *results, int *count,
                         tdb_error *error);

/* Queues the product, and returns the library's status. */
int tdb_lt_multiply(const tdb_lt_call *call, const void *algorithm,
                    void *const matrices[TDB_MATRIX_COUNT]);

void tdb_lt_close(tdb_lt_call *call);

#endif
