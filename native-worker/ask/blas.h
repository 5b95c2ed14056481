/* One question to an installed BLAS library, its reply, and the table that each library fills. */
#ifndef TDB_WORKER_ASK_BLAS_H
#define TDB_WORKER_ASK_BLAS_H

#include "blas/request.h"
#include "support/buffer.h"

typedef struct {
    tdb_blas_request request;
    uint32_t top;
    bool wants_index; /* of rocBLAS's pick, which takes a launch of every solution to find */
} tdb_blas_question;

typedef struct {
    const char *name;            /* of the shared library: "hipblaslt" for libhipblaslt.so */
    const char *tables_variable; /* that makes it read another folder of tables */
    /* Finds the functions, and calls none. */
    tdb_status (*bind)(void *library, tdb_error *error);
    /* Writes the reply: its kind, and a tab before each solution. A failure is a refusal, by the
     * library if it is TDB_ERROR_INPUT, and because its API cannot say this if it is
     * TDB_ERROR_UNSUPPORTED. */
    tdb_status (*ask)(const tdb_blas_question *question, const tdb_device *device,
                      tdb_buffer *reply, tdb_error *error);
} tdb_blas_library;

extern const tdb_blas_library tdb_hipblaslt_api;
extern const tdb_blas_library tdb_rocblas_api;

#endif
