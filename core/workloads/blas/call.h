/* A GEMM call of hipBLASLt or rocBLAS, put together from the options of its bench program. Their
 * bench lines, profile items and traces all name the same things. */
#ifndef TDB_WORKLOADS_BLAS_CALL_H
#define TDB_WORKLOADS_BLAS_CALL_H

#include "workloads/record.h"

/* The options that are no BLAS option of the same name, or whose meaning depends on others. */
typedef enum {
    TDB_CALL_M,
    TDB_CALL_N,
    TDB_CALL_K,
    TDB_CALL_BATCH,
    TDB_CALL_TRANS_A,
    TDB_CALL_TRANS_B,
    TDB_CALL_TYPE_A,
    TDB_CALL_TYPE_B,
    TDB_CALL_TYPE_D,
    TDB_CALL_TYPE_C,
    TDB_CALL_COMPUTE,
    TDB_CALL_SPLIT_K,
    TDB_CALL_PRECISION,
    TDB_CALL_FUNCTION,
    TDB_CALL_BIAS_TYPE,
    TDB_CALL_AUX_TYPE,
    TDB_CALL_IMAGINARY_ALPHA,
    TDB_CALL_IMAGINARY_BETA,
    TDB_CALL_INPUT_A,
    TDB_CALL_INPUT_B,
    TDB_CALL_MATH_MODE,
    TDB_CALL_KERNEL,
    TDB_CALL_SETTING_COUNT,
} tdb_call_setting;

typedef struct {
    tdb_record_sink *sink;
    bool is_rocblas;
    tdb_text values[TDB_CALL_SETTING_COUNT]; /* empty when absent */
    tdb_draft draft;
    uint64_t calls;
} tdb_blas_call;

void tdb_blas_call_init(tdb_blas_call *call, bool is_rocblas, tdb_record_sink *sink);

static inline bool tdb_blas_call_has(const tdb_blas_call *call, tdb_call_setting setting) {
    return call->values[setting].length > 0;
}

/* Whether either bench program has this option. */
bool tdb_blas_knows(tdb_text flag);

/* Takes an option, with or without its dashes. A switch has an empty value. */
tdb_status tdb_blas_call_set(tdb_blas_call *call, tdb_text flag, tdb_text value);

/* Takes the name of one of rocBLAS's functions. "rocblas_sgemm_batched" has its type in it. */
void tdb_blas_call_name(tdb_blas_call *call, tdb_text name);

/* Refuses a function that is no GEMM, whatever `status` its options were read with. Otherwise fills
 * in the program's defaults, and passes the record on. */
tdb_status tdb_blas_call_finish(tdb_blas_call *call, tdb_status status);

/* Gives a bias or an auxiliary matrix that a gemm has the type that its log names. */
tdb_status tdb_blas_type_tensor(tdb_problem *problem, const char *tensor, tdb_text type,
                                tdb_error *error);

#endif
