/* What can keep a table from being asked, or reject a solution that it has matched. */
#ifndef TDB_HIPBLASLT_RULES_H
#define TDB_HIPBLASLT_RULES_H

#include "libraries/hipblaslt/lookup/conditions.h"

/* Judges by an installed table's gate, or by a logic file's problem type. */
tdb_verdict tdb_judge_file(const tdb_logic_table *file, const tdb_blas_request *request);

/* Judges by the solution's own conditions. Its file must serve the request. */
tdb_verdict tdb_judge_solution(const tdb_logic_table *file, uint32_t solution,
                               const tdb_blas_request *request);

/* The rows of the COND part that are this solution's. */
tdb_bytes tdb_solution_conditions(const tdb_logic_table *file, uint32_t solution);

static inline bool tdb_is_rejected_on_request(const tdb_blas_request *request, uint32_t solution) {
    const uint32_t period = request->options->reject_every;
    return period != 0 && solution % period == 0;
}

static inline bool tdb_is_rejection(tdb_verdict verdict) {
    return verdict.rejection != TDB_ACCEPTED && verdict.rejection != TDB_UNDECIDED;
}

#endif
