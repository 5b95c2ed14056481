/* The elements of matrices, in every type that a BLAS library takes. A complex one counts as two.
 */
#ifndef TDB_WORKER_BLAS_NUMBERS_H
#define TDB_WORKER_BLAS_NUMBERS_H

#include "model/problem.h"

size_t tdb_number_bytes(tdb_type type);

/* Fills `count` elements with numbers of either sign, from 1/16 to 1 where the type has those. */
void tdb_make_random_numbers(tdb_type type, uint64_t *random, void *elements, size_t count);

/* The value, but for a factor of 2 in some 8-bit types. One that is not finite is huge. */
double tdb_number_at(tdb_type type, const void *elements, size_t position);

/* How far two right results of the problem can be apart, as a share of a typical element. */
double tdb_result_tolerance(const tdb_problem *problem);

#endif
