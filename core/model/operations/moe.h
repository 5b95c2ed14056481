/* Where a mixture-of-experts layer keeps its fields, and the values of its choices. */
#ifndef TDB_MODEL_OPERATIONS_MOE_H
#define TDB_MODEL_OPERATIONS_MOE_H

#include "model/problem.h"

/* Places among the problem's named values. */
enum {
    TDB_MOE_TOKENS,
    TDB_MOE_EXPERTS,
    TDB_MOE_INTER,
    TDB_MOE_HIDDEN,
    TDB_MOE_TOPK,
    TDB_MOE_ACTIVATION,
    TDB_MOE_GATED,
    TDB_MOE_QUANT,
    TDB_MOE_BLOCK_N,
    TDB_MOE_BLOCK_K,
    TDB_MOE_WEIGHT_FIRST,
    TDB_MOE_EXPERT_MASK,
    TDB_MOE_DOWN,
};

/* Its first activations. */
enum {
    TDB_MOE_SILU,
    TDB_MOE_GELU,
};

/* What one scale is for. */
enum {
    TDB_QUANT_NONE,
    TDB_QUANT_TENSOR,
    TDB_QUANT_TOKEN,
    TDB_QUANT_1X32,
    TDB_QUANT_1X128,
    TDB_QUANT_128X128,
};

#endif
