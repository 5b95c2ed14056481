/* What a tiling wastes on a shape. */
#include "model/gemm_shape.h"

static int64_t round_up(int64_t size, int64_t tile) {
    const bool power_of_two = (tile & (tile - 1)) == 0;
    return power_of_two ? (size + tile - 1) & -tile : tdb_divide_up(size, tile) * tile;
}

int64_t tdb_tiling_padding(tdb_tiling tiling, tdb_gemm_shape shape) {
    if (!tdb_is_tile_size(tiling.m) || !tdb_is_tile_size(tiling.n) || !tdb_is_tile_size(tiling.k)) {
        return -1;
    }
    const tdb_gemm_shape padded = {shape.g, round_up(shape.m, tiling.m),
                                   round_up(shape.n, tiling.n), round_up(shape.k, tiling.k)};
    return tdb_shape_volume(padded) - shape.m * shape.n * shape.k;
}
