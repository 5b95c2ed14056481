/* Every problem seen as the batched GEMM that computes it, or that starts it. */
#ifndef TDB_MODEL_GEMM_SHAPE_H
#define TDB_MODEL_GEMM_SHAPE_H

#include "model/problem.h"

#define TDB_MAX_VOLUME ((int64_t)1 << 60)
#define TDB_MAX_CONV_STEP ((int64_t)1 << 20)

typedef struct {
    int64_t g, m, n, k;
} tdb_gemm_shape;

#define TDB_MAX_TILE ((int64_t)1 << 16)

/* How a config cuts a GEMM: a workgroup's tile, and how many share one K. 0 is unknown. */
typedef struct {
    int64_t m, n, k, split;
} tdb_tiling;

typedef enum {
    TDB_HEIGHT,
    TDB_WIDTH,
} tdb_axis;

/* The product of two non-negative numbers, or INT64_MAX when it does not fit. */
static inline int64_t tdb_product_of(int64_t left, int64_t right) {
    const bool small = (left | right) <= INT32_MAX;
    return small || right == 0 || left <= INT64_MAX / right ? left * right : INT64_MAX;
}

static inline int64_t tdb_divide_up(int64_t value, int64_t divisor) {
    return value / divisor + (value % divisor > 0);
}

static inline bool tdb_is_tile_size(int64_t size) {
    return size >= 1 && size <= TDB_MAX_TILE;
}

/* The multiply-adds that the tiles spend outside the shape; -1 when they are unknown. */
int64_t tdb_tiling_padding(tdb_tiling tiling, tdb_gemm_shape shape);

/* Below 1 when the filter does not fit the input. */
int64_t tdb_conv_output_size(const tdb_conv *conv, tdb_axis axis);

/* A strided backward-data conv runs as several kernels; anything else as one. */
int64_t tdb_problem_kernel_count(const tdb_problem *problem);

/* The shape of one of those kernels. Its k is 0 when it has nothing to do, which kernel 0 never
 * has. Attention's first product is K times Q, so m is seq_len_k. A primitive's items are one
 * column. */
tdb_gemm_shape tdb_problem_shape(const tdb_problem *problem, int64_t kernel);

/* The work that a speed in TFLOP/s refers to, as rocMLIR's tuning counts it. A primitive
 * does one operation an item. */
double tdb_problem_flops(const tdb_problem *problem);

static inline double tdb_problem_tflops(const tdb_problem *problem, double ns) {
    return tdb_problem_flops(problem) / ns / 1e3;
}

/* People read a primitive's speed in GB/s, with each item read once and written once. */
static inline const char *tdb_speed_unit(const tdb_problem *problem) {
    return tdb_operation_is_primitive(problem->operation) ? "GB/s" : "TFLOP/s";
}

static inline double tdb_speed_in_unit(const tdb_problem *problem, double tflops) {
    if (!tdb_operation_is_primitive(problem->operation)) {
        return tflops;
    }
    return tflops * 2e3 * (double)(tdb_item_bytes(problem, false) + tdb_item_bytes(problem, true));
}

#endif
