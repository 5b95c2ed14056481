/* What an installed library makes of a call, before it asks its tables. */
#ifndef TDB_HIPBLASLT_CALL_H
#define TDB_HIPBLASLT_CALL_H

#include "libraries/hipblaslt/lookup/steps.h"

/* Fails when the value of a named option is not one that it takes. */
tdb_status tdb_check_call_options(const tdb_query *query, tdb_error *error);

/* An installed table of the request's library and arch; NULL when there is none. */
const tdb_logic_table *tdb_find_installed(const tdb_hipblaslt_index *index,
                                          const tdb_blas_request *request);

/* Gives the request its workspace and modes, and tells what was assumed for them. */
tdb_assumed_call_step tdb_settle_call(const tdb_query *query, const tdb_table_place *place,
                                      tdb_blas_request *request);

/* Gives a bias and an auxiliary output with no type the one that hipBLASLt takes. */
void tdb_settle_tensor_types(tdb_blas_request *request);

bool tdb_rocblas_forwards(const tdb_query *query, const tdb_table_place *place,
                          const tdb_blas_request *request);
bool tdb_rocblas_may_run_gemv(const tdb_query *query, const tdb_table_place *place,
                              const tdb_blas_request *request);

/* The number by which the library's users know a solution. False for a logic file's. */
bool tdb_solution_index(const tdb_query *query, const tdb_table_info *table, uint32_t solution,
                        int64_t *number);

/* The reverse, for the library of an installed table. Negative for a number that stands for none of
 * that library's solutions. */
int64_t tdb_stored_index(const tdb_query *query, const tdb_logic_table *file, int64_t number);

/* The number that rocBLAS's users have for a stored index. */
int64_t tdb_rocblas_number(const tdb_query *query, const tdb_table_place *place, int64_t index);

#endif
