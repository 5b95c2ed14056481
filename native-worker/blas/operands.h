/* A problem's matrices and other tensors on the device. */
#ifndef TDB_WORKER_BLAS_OPERANDS_H
#define TDB_WORKER_BLAS_OPERANDS_H

#include "blas/request.h"
#include "runtime/hip.h"
#include "support/buffer.h"

/* A matrix has many copies, so that no launch finds its data in the cache. */
typedef struct {
    tdb_type type;
    char *memory;
    size_t bytes;   /* of a copy */
    size_t stride;  /* from copy to copy */
    char *pointers; /* to each batch of each copy, for a call that takes an array of them */
} tdb_blas_operand;

/* Starts with the members up to `workspace_bytes` set, and the rest zero. */
typedef struct {
    tdb_hip hip;
    uint64_t cache_bytes;
    uint64_t workspace_bytes;

    const tdb_problem *problem;
    tdb_blas_operand matrices[TDB_MATRIX_COUNT]; /* C has no memory where it is D */
    tdb_blas_tensors tensors;
    size_t copy_count;
    tdb_buffer allocations;
    size_t used_count; /* of those, by this problem */
} tdb_blas_operands;

/* Replaces the last problem's with random ones. Fails with TDB_ERROR_LIMIT when they do not fit. */
tdb_status tdb_make_operands(tdb_blas_operands *operands, const tdb_problem *problem,
                             tdb_error *error);

/* What a call is to be given for one copy. */
void tdb_address_operands(const tdb_blas_operands *operands, size_t copy,
                          void *addresses[TDB_MATRIX_COUNT]);

/* Gives the first copy of D what it held at first, or poison if the product does not read it. */
tdb_status tdb_reset_result(const tdb_blas_operands *operands, tdb_error *error);

/* As any type of float, bytes of this value are NaN or absurdly large. */
#define TDB_POISON 0x7F

#endif
