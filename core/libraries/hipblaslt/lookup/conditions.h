/* The conditions that a table stores, and the sums behind them. */
#ifndef TDB_HIPBLASLT_CONDITIONS_H
#define TDB_HIPBLASLT_CONDITIONS_H

#include "libraries/hipblaslt/lookup/request.h"

typedef enum {
    TDB_ACCEPTED,
    TDB_REJECT_CONDITION, /* one for each tdb_condition_kind */
    TDB_REJECT_READ_WIDTH = TDB_REJECT_CONDITION + TDB_CONDITION_KIND_COUNT,
    TDB_REJECT_TYPE,
    TDB_REJECT_ON_REQUEST,
    TDB_UNDECIDED, /* only an unknown condition is in the way; `bound` is the offset of its word */
} tdb_rejection;

typedef struct {
    tdb_rejection rejection;
    uint32_t index; /* of the size, stride or matrix concerned */
    int64_t bound;  /* what the solution needs */
} tdb_verdict;

/* A request, and the solution that it is tried on. */
typedef struct {
    const tdb_blas_request *request;
    const uint8_t *values; /* of the solution in the SOLS part */
} tdb_trial;

/* Two 32-bit numbers in the value of a condition. */
static inline int64_t tdb_pair(int64_t low, int64_t high) {
    return (int64_t)((uint64_t)(uint32_t)high << 32 | (uint32_t)low);
}

static inline int64_t tdb_trial_value(tdb_trial trial, unsigned value) {
    return tdb_solution_get(trial.values, 0, value);
}

/* The parts into which K is split: the caller's number, else `own`. */
static inline int64_t tdb_trial_split(tdb_trial trial, int64_t own) {
    const int64_t asked = trial.request->problem->gemm.blas.split_k;
    return asked > 0 ? asked : own;
}

/* Whether a WorkGroupMappingXCC suits a group of that many CUs. */
static inline bool tdb_xcc_suits(int64_t xcc, int64_t cus) {
    return xcc == -1 || (xcc > 0 && (xcc & (xcc - 1)) == 0 && (cus & (xcc - 1)) == 0);
}

tdb_verdict tdb_judge_condition(tdb_trial trial, unsigned kind, unsigned index, int64_t value);

/* The verdict of the first of these rows that rejects. */
tdb_verdict tdb_judge_conditions(tdb_trial trial, tdb_bytes rows);

#endif
