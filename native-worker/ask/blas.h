/* One question to an installed BLAS library, its reply, and the table that each library fills. */
#ifndef TDB_WORKER_ASK_BLAS_H
#define TDB_WORKER_ASK_BLAS_H

#include "model/blas.h"
#include "support/buffer.h"

typedef struct {
    tdb_problem problem; /* a gemm, in column-major order */
    uint32_t top;
    bool has_workspace; /* false: hipBLASLt gets 128 MiB, and rocBLAS keeps its handle's */
    uint64_t workspace_bytes;
    bool is_deterministic; /* rocBLAS is to allow no atomics, whatever the problem says */
    bool wants_index;      /* of rocBLAS's pick, which takes a launch of every solution to find */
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

/* Both libraries number transposes alike. */
static inline int tdb_blas_transpose(int64_t is_transposed, uint8_t is_conjugated) {
    enum {
        PLAIN = 111,
        TRANSPOSED,
        CONJUGATED,
    };
    if (is_conjugated) {
        return CONJUGATED;
    }
    return is_transposed ? TRANSPOSED : PLAIN;
}

static inline tdb_type tdb_blas_matrix_type(const tdb_problem *problem, tdb_blas_matrix matrix) {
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

static inline tdb_compute tdb_blas_compute(const tdb_problem *problem) {
    const tdb_compute given = problem->gemm.blas.compute;
    return given != TDB_COMPUTE_DEFAULT ? given : tdb_default_compute(problem->type);
}

#endif
