/* The way of a request through the hierarchy: hardware, operation, metric, problem type, kind. */
#ifndef TDB_HIPBLASLT_SELECTION_H
#define TDB_HIPBLASLT_SELECTION_H

#include "libraries/hipblaslt/lookup/search.h"

/* Adds up to `wanted` candidates to an answer that has none, and makes the first its pick. False
 * when the search met something past which it cannot see. */
bool tdb_select(const tdb_hipblaslt_index *index, const tdb_blas_request *request, uint32_t wanted,
                tdb_answer *answer);

/* Makes a solution the answer's pick. */
void tdb_settle_solution(const tdb_logic_table *file, uint32_t solution, tdb_answer *answer);

/* The same for one branch, with no conditions. */
void tdb_select_in(const tdb_branch *branch, const tdb_blas_request *request, uint32_t wanted,
                   tdb_answer *answer);

/* Accepts when any of the branch's files serves the request, else tells why the first does not. */
tdb_verdict tdb_judge_branch(const tdb_branch *branch, const tdb_blas_request *request);

/* Whether the search of the device's arch would ask this branch, if it came that far. */
bool tdb_branch_is_asked(const tdb_branch *branch, const tdb_blas_request *request);

static inline bool tdb_is_for_other_calls(const tdb_logic_table *file,
                                          const tdb_hipblaslt_options *options) {
    return !file->is_installed &&
           file->header.purpose > (options->stream_k_tables ? TDB_FOR_STREAM_K : TDB_FOR_ANY_CALL);
}

/* Whether the environment leaves such a table out. */
static inline bool tdb_is_switched_off(const tdb_logic_table *file,
                                       const tdb_hipblaslt_options *options) {
    return tdb_is_for_other_calls(file, options) ||
           (file->header.kind <= TDB_RANGE && options->prediction_first);
}

/* A table for any arch, or for the chip that others fall back to, is borrowed. */
static inline bool tdb_is_borrowed(const tdb_logic_table *file, const tdb_blas_request *request) {
    const bool is_other_chip =
        file->header.chips != 0 && request->chip != 0 && (file->header.chips & request->chip) == 0;
    return is_other_chip || !tdb_same(file->table->info.arch, request->arch);
}

#endif
