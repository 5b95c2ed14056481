/* The body of tdb_multiply for one width of vector. It is included once for each, with BLOCKS_NAME
 * for the function, BLOCKS_LANES for the width and BLOCKS_TARGET for its attributes. */

/* A block's sums stay in registers. It is two vectors wide, unless one has all its columns. */
BLOCKS_TARGET static void BLOCKS_NAME(const tdb_factors *product, float *sums) {
    typedef float vector __attribute__((vector_size(BLOCKS_LANES * sizeof(float))));
    typedef vector unaligned __attribute__((aligned(1), may_alias));
    enum {
        PARTS = BLOCKS_LANES < TDB_BLOCK_COLUMNS ? 2 : 1,
        CELLS = TDB_BLOCK_ROWS * PARTS,
    };
    const tdb_factors given = *product;
    const size_t width = given.columns / BLOCKS_LANES;
    for (size_t top = 0; top < given.rows; top += TDB_BLOCK_ROWS) {
        for (size_t column = 0; column < width; column += PARTS) {
            unaligned *corner = (unaligned *)sums + top * width + column;
            const unaligned *right = (const unaligned *)given.right + column;
            const float *left = given.left + top * given.row_step;
            vector block[CELLS];
#pragma GCC unroll 8
            for (size_t cell = 0; cell < CELLS; cell++) {
                block[cell] = corner[cell / PARTS * width + cell % PARTS];
            }
            for (size_t term = 0; term < given.depth; term++) {
#pragma GCC unroll 8
                for (size_t cell = 0; cell < CELLS; cell++) {
                    block[cell] += left[cell / PARTS * given.row_step + term * given.term_step] *
                                   right[term * width + cell % PARTS];
                }
            }
#pragma GCC unroll 8
            for (size_t cell = 0; cell < CELLS; cell++) {
                corner[cell / PARTS * width + cell % PARTS] = block[cell];
            }
        }
    }
}

#undef BLOCKS_NAME
#undef BLOCKS_LANES
#undef BLOCKS_TARGET
