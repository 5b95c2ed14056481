/* The solutions that the heuristic of hipBLASLt or cuBLASLt gives, as a timed library's functions.
 */
#ifndef TDB_WORKER_BLAS_LT_SOLUTIONS_H
#define TDB_WORKER_BLAS_LT_SOLUTIONS_H

#include "blas/library.h"
#include "blas/lt_call.h"

/* Room for a heuristic result of either library. */
typedef struct {
    uint64_t words[12];
} tdb_lt_algorithm;

typedef struct {
    const tdb_lt_dialect *dialect;
    void (*name)(const void *algorithm, char name[TDB_SOLUTION_NAME_SIZE]);
    /* Makes one that the heuristic did not give, if it can run the call. May be NULL. */
    bool (*make)(const tdb_lt_call *call, const char *name, tdb_lt_algorithm *algorithm);
} tdb_lt_naming;

tdb_status tdb_lt_solutions_bind(const tdb_lt_naming *naming, void *library, tdb_error *error);
tdb_status tdb_lt_solutions_open(const tdb_blas_request *request, const tdb_device *device,
                                 const tdb_blas_tensors *tensors, tdb_error *error);
void tdb_lt_solutions_name_own_pick(char name[TDB_SOLUTION_NAME_SIZE]);
tdb_status tdb_lt_solutions_list(tdb_names *solutions, tdb_error *error);
tdb_status tdb_lt_solutions_choose(const char *solution, tdb_error *error);
int tdb_lt_solutions_launch(void *const matrices[TDB_MATRIX_COUNT]);

#endif
