/* Chooses the width of vector for a matrix product. */
#include "libraries/best/lookup/multiply.h"

/* Four floats are what SSE2, NEON and WebAssembly all have. The benchmark also builds with one. */
#ifndef TDB_USUAL_LANES
#define TDB_USUAL_LANES 4
#endif

#define BLOCKS_NAME multiply_as_usual
#define BLOCKS_LANES TDB_USUAL_LANES
#define BLOCKS_TARGET
#include "libraries/best/lookup/multiply_blocks.h"

#if defined(__x86_64__) && TDB_USUAL_LANES > 1
#define BLOCKS_NAME multiply_with_avx2
#define BLOCKS_LANES 8
#define BLOCKS_TARGET __attribute__((target("avx2")))
#include "libraries/best/lookup/multiply_blocks.h"

#define BLOCKS_NAME multiply_with_avx512
#define BLOCKS_LANES 16
#define BLOCKS_TARGET __attribute__((target("avx512f")))
#include "libraries/best/lookup/multiply_blocks.h"

void tdb_multiply(const tdb_factors *product, float *sums) {
    if (__builtin_cpu_supports("avx512f")) {
        multiply_with_avx512(product, sums);
    } else if (__builtin_cpu_supports("avx2")) {
        multiply_with_avx2(product, sums);
    } else {
        multiply_as_usual(product, sums);
    }
}
#else
void tdb_multiply(const tdb_factors *product, float *sums) {
    multiply_as_usual(product, sums);
}
#endif
