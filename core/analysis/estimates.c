/* The model of a kernel's time, and the peaks that it rests on. */
#include "analysis/estimates.h"

#include "model/device.h"

#define LAUNCH_US 5.0

/* The makers' dense peaks in TFLOP/s, and the bandwidth in TB/s, of one product with `cus`. The
 * first row whose name starts an arch's is its own, and the last serves any other. */
typedef struct {
    const char *arch;
    double cus;
    double f64, f32, bits16, bits8;
    double bandwidth;
    bool has_one_memory; /* all its products have this bandwidth, whatever their size */
} peaks;

// clang-format off
static const peaks known_peaks[] = {
    {"gfx906", 64,  7.4,   14.7,  29.5,  59,    1.02, true},  /* MI60 */
    {"gfx908", 120, 11.5,  46.1,  184.6, 184.6, 1.2,  true},  /* MI100 */
    {"gfx90a", 104, 45.3,  45.3,  181,   181,   1.6,  true},  /* one die of an MI250 */
    {"gfx95",  256, 78.6,  157.3, 2517,  5033,  8.0,  true},  /* MI355X */
    {"gfx10",  80,  1.44,  23,    46,    92,    0.51, false}, /* RX 6900 XT */
    {"gfx115", 40,  0.46,  29.7,  59.4,  59.4,  0.26, false}, /* Radeon 8060S */
    {"gfx11",  96,  0.96,  61.4,  123,   123,   0.96, false}, /* RX 7900 XTX */
    {"gfx120", 64,  0.76,  48.7,  195,   389,   0.64, false}, /* RX 9070 XT */
    {"sm_",    132, 67,    67,    989,   1979,  3.35, true},  /* H100 */
    {"",       304, 163.4, 163.4, 1307,  2615,  5.3,  true},  /* MI300X */
};
// clang-format on

static const peaks *peaks_of(const tdb_device *device) {
    const peaks *each = known_peaks;
    while (!tdb_text_starts_with(tdb_text_of(device->arch), each->arch)) {
        each++;
    }
    return each;
}

/* xf32 runs at half the rate of the 16-bit types. */
static double teraflops_for(const peaks *known, const tdb_problem *problem) {
    const uint32_t bits =
        tdb_type_bits(problem->type) / (tdb_type_is_complex(problem->type) ? 2 : 1);
    if (problem->operation == TDB_GEMM && problem->gemm.blas.compute == TDB_COMPUTE_XF32) {
        return known->bits16 / 2;
    }
    if (bits > 16) {
        return bits > 32 ? known->f64 : known->f32;
    }
    return bits > 8 ? known->bits16 : known->bits8;
}

static double larger(double left, double right) {
    return left > right ? left : right;
}

static double rounded_up(double value) {
    const double whole = value < 1e18 ? (double)(int64_t)value : value;
    return whole + (whole < value);
}

/* The rates of a whole device, for each microsecond. */
typedef struct {
    double cus, flops, bytes;
} rates;

/* The tiles run in rounds, one on each CU. A step along K takes as long as the tile's products or
 * as the loading of its two edges, for which caches are taken to double the bandwidth. */
static double time_of_tiles(const tdb_problem *problem, tdb_tiling tiling, rates device) {
    const tdb_gemm_shape shape = tdb_problem_shape(problem, 0);
    const double split = tiling.split > 1 ? (double)tiling.split : 1;
    const double depth = tiling.k > 1 ? (double)tiling.k : 1;
    const double tiles = (double)shape.g * (double)tdb_divide_up(shape.m, tiling.m) *
                         (double)tdb_divide_up(shape.n, tiling.n);
    const double rounds = rounded_up(tiles * split / device.cus);
    const double steps = rounded_up((double)shape.k / split / depth) * depth;
    const double products = 2 * (double)tiling.m * (double)tiling.n / device.flops;
    const double loads =
        (double)(tiling.m + tiling.n) * tdb_type_bits(problem->type) / 8 / (2 * device.bytes);
    /* A fused operation does more than the product that its shape describes. */
    const double work = tdb_shape_flops(shape);
    const double passes = work > 0 ? tdb_problem_flops(problem) / work : 1;
    return rounds * steps * device.cus * larger(products, loads) * passes;
}

double tdb_estimate_time(const tdb_problem *problem, tdb_tiling tiling, const tdb_device *device) {
    const peaks *known = peaks_of(device);
    const double cus = tdb_device_likely_cus(device);
    const double size = cus / known->cus;
    const rates whole = {cus, 1e6 * size * teraflops_for(known, problem),
                         1e6 * known->bandwidth * (known->has_one_memory ? 1 : size)};
    const bool has_tiles = tdb_is_tile_size(tiling.m) && tdb_is_tile_size(tiling.n);
    const double computing = has_tiles ? time_of_tiles(problem, tiling, whole)
                                       : tdb_problem_flops(problem) / whole.flops;
    return LAUNCH_US + larger(computing, tdb_problem_bytes(problem) / whole.bytes);
}
