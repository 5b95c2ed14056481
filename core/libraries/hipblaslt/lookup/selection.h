/* The way of a request through the hierarchy: hardware, operation, metric, problem type, kind. */
#ifndef TDB_HIPBLASLT_SELECTION_H
#define TDB_HIPBLASLT_SELECTION_H

#include "libraries/hipblaslt/lookup/search.h"

/* The arch of files that serve any device, after its own. */
#define TDB_FALLBACK_ARCH "fallback"

/* Adds up to `wanted` candidates to an answer that has none, and makes the first its pick. */
void tdb_select(const tdb_hipblaslt_index *index, const tdb_blas_request *request, uint32_t wanted,
                tdb_answer *answer);

/* The same for one branch, with no conditions. */
void tdb_select_in(const tdb_branch *branch, const tdb_blas_request *request, uint32_t wanted,
                   tdb_answer *answer);

/* TDB_TRAIT_COUNT when any of the branch's files serves the request, else why the first does not.
 */
tdb_trait tdb_branch_mismatch(const tdb_branch *branch, const tdb_blas_request *request);

static inline bool tdb_is_for_other_calls(const tdb_logic_header *header,
                                          const tdb_hipblaslt_options *options) {
    return header->purpose > (options->stream_k_tables ? TDB_FOR_STREAM_K : TDB_FOR_ANY_CALL);
}

/* Whether the environment leaves such a table out. */
static inline bool tdb_is_switched_off(const tdb_logic_header *header,
                                       const tdb_hipblaslt_options *options) {
    return tdb_is_for_other_calls(header, options) ||
           (header->kind <= TDB_RANGE && options->prediction_first);
}

/* A table for any arch, or for the chip that others fall back to, is borrowed. */
static inline bool tdb_is_borrowed(const tdb_logic_table *file, const tdb_blas_request *request) {
    const bool is_other_chip =
        file->header.chips != 0 && request->chip != 0 && (file->header.chips & request->chip) == 0;
    return is_other_chip || !tdb_same(file->table->info.arch, request->arch);
}

#endif
