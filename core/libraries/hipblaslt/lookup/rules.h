/* What can reject a solution that a table has matched. */
#ifndef TDB_HIPBLASLT_RULES_H
#define TDB_HIPBLASLT_RULES_H

#include "libraries/hipblaslt/lookup/request.h"

typedef enum {
    TDB_ACCEPTED,
    TDB_REJECT_CONDITION, /* one for each tdb_condition_kind */
    TDB_REJECT_READ_WIDTH = TDB_REJECT_CONDITION + TDB_CONDITION_KIND_COUNT,
    TDB_REJECT_SHALLOW_SPLIT,
    TDB_REJECT_WORKGROUPS,
    TDB_REJECT_XCC,
    TDB_REJECT_OFFSET,
    TDB_REJECT_WORKSPACE,
    TDB_REJECT_DETERMINISM,
    TDB_REJECT_TYPE,
    TDB_REJECT_ON_REQUEST,
} tdb_rejection;

typedef struct {
    tdb_rejection rejection;
    uint32_t index; /* of the size, stride or matrix concerned */
    int64_t bound;  /* what the solution needs */
} tdb_verdict;

/* Judges by the solution's own conditions. Its file must serve the request's type. */
tdb_verdict tdb_judge_solution(const tdb_logic_table *file, uint32_t solution,
                               const tdb_blas_request *request);

/* Whether a WorkGroupMappingXCC suits a group of that many CUs. */
static inline bool tdb_xcc_suits(int64_t xcc, int64_t cus) {
    return xcc == -1 || (xcc > 0 && (xcc & (xcc - 1)) == 0 && (cus & (xcc - 1)) == 0);
}

#endif
