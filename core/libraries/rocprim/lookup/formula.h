#ifndef TDB_ROCPRIM_FORMULA_H
#define TDB_ROCPRIM_FORMULA_H

#include "model/answer.h"

/* Answers with the algorithm's default formula, as far as it is modelled. */
void tdb_rocprim_apply_formula(const tdb_problem *problem, tdb_answer *answer);

#endif
