/* The picks that come before the installed tables': those of the libraries' override files, and of
 * PyTorch's TunableOp. */
#ifndef TDB_HIPBLASLT_OVERRIDES_H
#define TDB_HIPBLASLT_OVERRIDES_H

#include "libraries/hipblaslt/lookup/selection.h"

/* An installed solution that a user has named. */
typedef struct {
    const tdb_logic_table *file; /* NULL when no table of the arch has it */
    uint32_t solution;
    bool suits; /* the request */
} tdb_named_solution;

/* Finds a stored index among the tables of the request's library and arch. */
tdb_named_solution tdb_find_solution(const tdb_hipblaslt_index *index,
                                     const tdb_blas_request *request, int64_t stored_index);

/* Gives an answer that has nothing yet the pick of its library's override file, if that has one. */
bool tdb_obey_override(const tdb_hipblaslt_index *index, const tdb_query *query,
                       const tdb_blas_request *request, tdb_answer *answer);

/* Returns whether a TunableOp file has settled the answer, so that no library chooses. */
bool tdb_obey_tunableop(const tdb_hipblaslt_index *index, const tdb_query *query,
                        const tdb_blas_request *request, tdb_answer *answer);

/* hipBLASLt lists the overriding solution once, even where its tables give it too. */
void tdb_drop_repeat_of_override(const tdb_query *query, tdb_answer *answer);

#endif
