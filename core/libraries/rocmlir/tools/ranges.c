/* Lists the values that the compiler tries for each field. */
#include "libraries/rocmlir/tools/ranges.h"

#define ADD_VALUES(ranges, field, ...)                                                             \
    (*add_range(ranges, field) =                                                                   \
         (tdb_range){field, {__VA_ARGS__}, TDB_COUNT(((int32_t[]){__VA_ARGS__}))})

static tdb_range *add_range(tdb_ranges *ranges, tdb_perfconfig_field field) {
    tdb_range *range = &ranges->ranges[ranges->count++];
    *range = (tdb_range){.field = field};
    return range;
}

static void add_tile_sizes(tdb_ranges *ranges, tdb_perfconfig_field field, bool in_steps) {
    tdb_range *range = add_range(ranges, field);
    for (int32_t size = 16; size <= 256; size += in_steps ? 16 : size) {
        range->values[range->count++] = size;
    }
}

tdb_ranges tdb_rocmlir_tile_ranges(const tdb_space_request *request,
                                   const tdb_rocmlir_target *target) {
    tdb_ranges ranges = {0};
    if (target->unit == TDB_UNIT_NONE) {
        ADD_VALUES(&ranges, TDB_M_PER_BLOCK, 32, 64, 128);
        ADD_VALUES(&ranges, TDB_N_PER_BLOCK, 32, 64, 128);
        return ranges;
    }
    add_tile_sizes(&ranges, TDB_M_PER_BLOCK, request->kind == TDB_SPACE_GREEDY);
    if (target->fused) {
        add_tile_sizes(&ranges, TDB_M_PER_BLOCK_G1, true);
    }
    add_tile_sizes(&ranges, TDB_N_PER_BLOCK, request->kind == TDB_SPACE_GREEDY);
    return ranges;
}

static void add_wave_sizes(tdb_range *range, int32_t tile, bool full, int32_t wave_size) {
    const int32_t most_waves = full ? 16 : 1024 / wave_size;
    for (int32_t waves = 1; waves <= most_waves && tile / waves >= 16; waves *= 2) {
        if (!full || tile / waves <= 128) {
            range->values[range->count++] = tile / waves;
        }
    }
}

/* How much longer the grid takes than if its workgroups could be spread evenly. */
static double imbalance(int64_t workgroups, int64_t cus) {
    return (double)tdb_divide_up(workgroups, cus) * (double)cus / (double)workgroups;
}

static void add_splits(tdb_ranges *ranges, const tdb_space_request *request,
                       const tdb_rocmlir_target *target, const int32_t *values) {
    const tdb_device *device = request->query->device;
    const int64_t cus = device->cus != 0 ? device->cus : (uint32_t)target->facts->min_cus;
    const tdb_gemm_shape shape = tdb_problem_shape(request->query->problem, 0);
    const int64_t rows = target->fused ? 1 : tdb_divide_up(shape.m, values[TDB_M_PER_BLOCK]);
    const int64_t grid = tdb_product_of(
        shape.g, tdb_product_of(rows, tdb_divide_up(shape.n, values[TDB_N_PER_BLOCK])));
    ADD_VALUES(ranges, TDB_SPLIT_K, 1);
    tdb_range *range = &ranges->ranges[ranges->count - 1];
    for (int32_t split = 3; request->split_k && split <= 4; split++) {
        const double before = imbalance(grid, cus);
        const bool helps = before >= 1.2 && before / imbalance(grid * split, cus) > 1.3;
        if (target->fused ? grid < cus : helps) {
            range->values[range->count++] = split;
        }
    }
}

static void add_accel_ranges(tdb_ranges *ranges, const tdb_space_request *request,
                             const tdb_rocmlir_target *target, const int32_t *values) {
    const bool full = request->kind == TDB_SPACE_FULL;
    const bool wmma = target->unit == TDB_UNIT_WMMA;
    const bool eight_bits = target->type == TDB_I8 || tdb_type_is_fp8(target->type);
    if (target->fused) {
        ADD_VALUES(ranges, TDB_KPACK_PER_BLOCK, 2, 4, 8, 16, 32, 64);
    } else if (eight_bits && !wmma) {
        ADD_VALUES(ranges, TDB_KPACK_PER_BLOCK, 4, 8, 16, 32);
    } else {
        ADD_VALUES(ranges, TDB_KPACK_PER_BLOCK, 1, 2, 4, 8);
    }
    add_wave_sizes(add_range(ranges, TDB_M_PER_WAVE), values[TDB_M_PER_BLOCK], full,
                   wmma ? 32 : 64);
    add_wave_sizes(add_range(ranges, TDB_N_PER_WAVE), values[TDB_N_PER_BLOCK], full,
                   wmma ? 32 : 64);
    if (wmma) {
        ADD_VALUES(ranges, TDB_MN_PER_XDL, 16);
    } else if (target->fused) {
        ADD_VALUES(ranges, TDB_MN_PER_XDL, 4, 16, 32);
    } else {
        ADD_VALUES(ranges, TDB_MN_PER_XDL, 16, 32);
    }
    if (target->fused || wmma) {
        ADD_VALUES(ranges, TDB_KPACK, 4, 8, 16);
    } else if (eight_bits) {
        ADD_VALUES(ranges, TDB_KPACK, 1, 4, 8, 16);
    } else {
        ADD_VALUES(ranges, TDB_KPACK, 1, 4, 8, 16, 32);
    }
    if (full) {
        ADD_VALUES(ranges, TDB_SCHEDULE, 1);
    } else if (target->facts->direct_to_lds) {
        ADD_VALUES(ranges, TDB_SCHEDULE, 1, 2, 3, 4);
    } else {
        ADD_VALUES(ranges, TDB_SCHEDULE, 1, 2);
    }
    if (!target->fused) {
        ADD_VALUES(ranges, TDB_FORCE_UNROLL, 0, 1);
    }
}

tdb_ranges tdb_rocmlir_inner_ranges(const tdb_space_request *request,
                                    const tdb_rocmlir_target *target,
                                    const tdb_perfconfig *config) {
    tdb_ranges ranges = {0};
    if (target->unit == TDB_UNIT_NONE) {
        ADD_VALUES(&ranges, TDB_BLOCK_SIZE, 64, 128, 256);
        ADD_VALUES(&ranges, TDB_K_PER_BLOCK, 4, 8, 16);
        ADD_VALUES(&ranges, TDB_M_PER_THREAD, 2, 4);
        ADD_VALUES(&ranges, TDB_N_PER_THREAD, 2, 4);
    } else {
        add_accel_ranges(&ranges, request, target, config->values);
    }
    add_splits(&ranges, request, target, config->values);
    return ranges;
}

tdb_ranges tdb_rocmlir_fine_ranges(const tdb_rocmlir_target *target) {
    tdb_ranges ranges = {0};
    ADD_VALUES(&ranges, TDB_OUTPUT_SWIZZLE, 0, 1);
    ADD_VALUES(&ranges, TDB_WAVES_PER_EU, 0);
    tdb_range *waves = &ranges.ranges[ranges.count - 1];
    for (int32_t count = 1; count <= target->facts->waves_per_eu; count *= 2) {
        waves->values[waves->count++] = count;
    }
    if (!target->fused) {
        ADD_VALUES(&ranges, TDB_GRID_GROUP_SIZE, 0, 4, 8, 16, 32, 64);
    }
    return ranges;
}
