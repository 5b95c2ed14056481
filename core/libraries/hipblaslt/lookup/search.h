/* The search of one branch, by the rule of its kind. */
#ifndef TDB_HIPBLASLT_SEARCH_H
#define TDB_HIPBLASLT_SEARCH_H

#include "libraries/hipblaslt/lookup/index.h"
#include "libraries/hipblaslt/lookup/request.h"
#include "libraries/hipblaslt/lookup/steps.h"
#include "model/answer.h"

#define TDB_MAX_TOP 1024
#define TDB_REJECTIONS_TOLD 6
#define TDB_NO_ROW UINT32_MAX

typedef struct {
    const tdb_branch *branch;
    const tdb_blas_request *request;
    tdb_answer *answer; /* gets only the trail */
    bool judges;        /* false: solutions have no conditions */
    uint32_t wanted;
    uint32_t count;
    uint32_t *rows; /* with room for those wanted */
    bool used_kd_tree;
    const char *unknown;      /* a condition that tunedb does not know, and took to hold */
    uint32_t rejection_count; /* of distinct solutions, up to one more than are told */
    uint32_t rejected[TDB_REJECTIONS_TOLD];
} tdb_search;

/* Fills `rows` and `count`. The branch has rows, and a kind that tunedb can search. */
void tdb_search_branch(tdb_search *search);

/* What the searches of the kinds share. */

bool tdb_search_judge(tdb_search *search, uint32_t row);

/* The number of the branch's solutions if every one is rejected; else 0. */
uint32_t tdb_search_count_if_hopeless(const tdb_search *search);

static inline bool tdb_search_accepts(tdb_search *search, uint32_t row) {
    return (!search->judges && search->request->options->reject_every == 0) ||
           tdb_search_judge(search, row);
}

static inline uint32_t tdb_solution_key(tdb_row_source source) {
    return (uint32_t)source.member << 16 | source.solution;
}

void tdb_search_grid(tdb_search *search);

#endif
