/* The result of the library's own pick, which a solution that is to replace it must give too. */
#ifndef TDB_WORKER_BLAS_REFERENCE_H
#define TDB_WORKER_BLAS_REFERENCE_H

#include "blas/operands.h"
#include "generate/debug_writer.h"

/* Starts as {0}. A large result is held as stretches that are spread from its start to its end. */
typedef struct {
    tdb_buffer expected, found;
    double typical; /* the mean size of the elements that the product wrote */
} tdb_blas_reference;

/* Both read the first copy of D. */
tdb_status tdb_take_reference(tdb_blas_reference *reference, const tdb_blas_operands *operands,
                              tdb_error *error);

/* Fails `outcome` unless the result is the reference's. */
tdb_status tdb_compare_with_reference(tdb_blas_reference *reference,
                                      const tdb_blas_operands *operands, tdb_outcome *outcome,
                                      tdb_error *error);

#endif
