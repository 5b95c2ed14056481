/* The operators of PyTorch that are GEMMs or convolutions, as a profiler's trace describes them. */
#ifndef TDB_WORKLOADS_TRACES_TORCH_OPERATORS_H
#define TDB_WORKLOADS_TRACES_TORCH_OPERATORS_H

#include "workloads/record.h"

#define TDB_MAX_OPERATOR_PROBLEMS 2

/* What a trace says of an operator's inputs. Each list has one line for each input, and a line of
 * numbers has blanks between them. */
typedef struct {
    tdb_text name;
    tdb_text sizes, strides, types, values;
} tdb_torch_operator;

bool tdb_torch_knows(tdb_text name);

/* Gives the operator's problems. GEMMs are column-major, as PyTorch hands them to BLAS. A backward
 * convolution may have two: that of the data, and then that of the weights. */
tdb_status tdb_torch_problems(const tdb_torch_operator *call,
                              tdb_problem problems[TDB_MAX_OPERATOR_PROBLEMS], size_t *count,
                              tdb_error *error);

#endif
