/* The one matrix product that the networks run on. Each sum is taken in the order of its terms, and
 * a vector holds separate sums, so every width of vector gives the same bits. */
#ifndef TDB_BEST_LOOKUP_MULTIPLY_H
#define TDB_BEST_LOOKUP_MULTIPLY_H

#include <stddef.h>
#include <stdint.h>

/* Has a function compiled for AVX2 too, and chosen when the program starts, which is too early for
 * ThreadSanitizer. Its loops must keep their order of summation at any width. It is flattened, as
 * gcc forgets to clear the upper halves of the registers before calls within a file. It must be
 * static, as gcc would export it from a shared library. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define TDB_ALSO_WIDE __attribute__((target_clones("avx2", "default"), flatten))
#else
#define TDB_ALSO_WIDE
#endif

/* The rows and columns of a product are multiples of these. */
#define TDB_BLOCK_ROWS 4
#define TDB_BLOCK_COLUMNS 16

typedef struct {
    size_t rows, depth, columns;
    const float *left; /* the number at (row, term) is at row * row_step + term * term_step */
    size_t row_step, term_step;
    const void *right; /* floats by rows, which need not be aligned */
} tdb_factors;

/* Adds the product to `sums`, with the widest vectors that the processor has. */
void tdb_multiply(const tdb_factors *product, float *sums);

#endif
