/* The batched GEMM that computes a problem, or that starts it, and how a config cuts it. */
#ifndef TDB_MODEL_GEMM_SHAPE_H
#define TDB_MODEL_GEMM_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

#define TDB_MAX_VOLUME ((int64_t)1 << 60)
#define TDB_MAX_TILE ((int64_t)1 << 16)

typedef struct {
    int64_t g, m, n, k;
} tdb_gemm_shape;

/* A workgroup's tile, and how many share one K. 0 is unknown. */
typedef struct {
    int64_t m, n, k, split;
} tdb_tiling;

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

/* The multiply-adds of one of the batch, or INT64_MAX when they do not fit. */
static inline int64_t tdb_shape_volume(tdb_gemm_shape shape) {
    return tdb_product_of(tdb_product_of(shape.m, shape.n), shape.k);
}

static inline double tdb_shape_flops(tdb_gemm_shape shape) {
    return 2 * (double)shape.g * (double)shape.m * (double)shape.n * (double)shape.k;
}

/* The multiply-adds that the tiles spend outside the shape; -1 when they are unknown. */
int64_t tdb_tiling_padding(tdb_tiling tiling, tdb_gemm_shape shape);

#endif
