/* What a gemm shares with gemm+gemm. */
#ifndef TDB_MODEL_OPERATIONS_GEMM_H
#define TDB_MODEL_OPERATIONS_GEMM_H

#include "model/problem.h"

// clang-format off
#define TDB_GEMM_FIELDS \
    TDB_FIELD("m",      SIZE, gemm.m,       "", .typical = 1024), \
    TDB_FIELD("n",      SIZE, gemm.n,       "", .typical = 1024), \
    TDB_FIELD("k",      SIZE, gemm.k,       "", .typical = 1024), \
    TDB_FIELD("g",      SIZE, gemm.g,       "batch batch_count batch_size", .fallback = 1), \
    TDB_FIELD("transA", FLAG, gemm.trans_a, "transposeA"), \
    TDB_FIELD("transB", FLAG, gemm.trans_b, "transposeB"), \
    TDB_FIELD("transO", FLAG, gemm.trans_o, "")
// clang-format on

tdb_gemm_shape tdb_gemm_shape_of(const tdb_problem *problem, int64_t kernel);
bool tdb_gemm_resize(tdb_problem *problem, size_t number);

#endif
