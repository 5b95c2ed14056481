// C = A times B for each of a batch of row-major matrices of any size. A is m x k, or k x m with
// TRANS_A; B is k x n, or n x k with TRANS_B. gemm.kernel has the parameters and the launch.
//
// With split_k > 1, that many blocks share a tile's K. Each leaves its sums in `partials`, and the
// last to arrive adds them in a fixed order. `arrivals` must start as zeros, and ends as zeros.
#include "gemm_tile.hip"

typedef TDB_TYPE_OUT Output;
typedef Tile<TILE_M, !TRANS_A, ALIGNED_A> TileA;
typedef Tile<TILE_N, TRANS_B, ALIGNED_B> TileB;
typedef Pack<Sum, 4> Quad;

constexpr int FRAGMENTS_M = WAVE_M / 16;
constexpr int FRAGMENTS_N = WAVE_N / 16;
constexpr int WAVES_N = TILE_N / WAVE_N;
constexpr int QUADS_PER_ROW = TILE_N / 4;

typedef Unit::Sums WaveSums[FRAGMENTS_M][FRAGMENTS_N];

// A block's share of the work.
struct Work {
    int tile, batch, row, column;
    int split, first_step, end_step;
};

// Neighbouring blocks cover up to eight rows of tiles, so that they share operands in the cache.
__device__ inline Work find_work(int m, int n, int k, int split_k) {
    constexpr unsigned BAND = 8;
    const unsigned tiles_m = (unsigned)(m + TILE_M - 1) / TILE_M;
    const unsigned tiles_n = (unsigned)(n + TILE_N - 1) / TILE_N;
    const unsigned tile = blockIdx.x / split_k;
    const unsigned in_batch = tile % (tiles_m * tiles_n);
    const unsigned band_start = in_batch / (BAND * tiles_n) * BAND;
    const unsigned band_height = tiles_m - band_start < BAND ? tiles_m - band_start : BAND;
    const unsigned in_band = in_batch - band_start * tiles_n;
    const unsigned steps = (unsigned)(k + TILE_K - 1) / TILE_K;
    Work work;
    work.tile = tile;
    work.batch = tile / (tiles_m * tiles_n);
    work.row = (band_start + in_band % band_height) * TILE_M;
    work.column = in_band / band_height * TILE_N;
    work.split = blockIdx.x % split_k;
    work.first_step = steps * work.split / split_k;
    work.end_step = steps * (work.split + 1) / split_k;
    return work;
}

__device__ inline Input *stage_of_a(int stage) {
    return (Input *)tdb_dynamic_shared() + stage * (TileA::SIZE + TileB::SIZE);
}

__device__ inline Input *stage_of_b(int stage) {
    return stage_of_a(stage) + TileA::SIZE;
}

__device__ __forceinline__ void multiply_stage(WaveSums &sums, int stage) {
    const unsigned lane = threadIdx.x % TDB_WAVE_SIZE;
    const unsigned wave = threadIdx.x / TDB_WAVE_SIZE;
    const int own_a = Unit::lane_offset<TileA, true>(lane, wave / WAVES_N * WAVE_M);
    const int own_b = Unit::lane_offset<TileB, false>(lane, wave % WAVES_N * WAVE_N);
#pragma unroll Unit::UNROLL
    for (int k = 0; k < TILE_K; k += Unit::DEPTH) {
        Unit::Fragment columns[FRAGMENTS_N];
#pragma unroll
        for (int j = 0; j < FRAGMENTS_N; j++) {
            columns[j] = Unit::load<TileB, false>(stage_of_b(stage), own_b, 16 * j, k);
        }
#pragma unroll
        for (int i = 0; i < FRAGMENTS_M; i++) {
            const Unit::Fragment rows =
                Unit::load<TileA, true>(stage_of_a(stage), own_a, 16 * i, k);
#pragma unroll
            for (int j = 0; j < FRAGMENTS_N; j++) {
                Unit::multiply(sums[i][j], rows, columns[j]);
            }
        }
    }
}

// Fetching runs AHEAD steps before multiplying, through a ring of STAGES buffers.
__device__ __forceinline__ void multiply(WaveSums &sums, TileA a, TileB b, const Work &work) {
    constexpr int AHEAD = STAGES > 1 ? STAGES - 1 : 1;
    int filling = 0;
#pragma unroll 1
    for (int step = work.first_step - AHEAD; step < work.end_step; step++) {
        const bool multiplies = step >= work.first_step;
        const bool fetches = step + AHEAD < work.end_step;
        const int next = filling + 1 == STAGES ? 0 : filling + 1;
        if (multiplies) {
            await_stage();
        }
        if (fetches) {
            a.fetch(stage_of_a(filling));
            b.fetch(stage_of_b(filling));
        }
        end_fetches();
        if (multiplies) {
            multiply_stage(sums, next);
        }
        if (STAGES == 1) {
            __syncthreads();
        }
        if (fetches) {
            a.deposit(stage_of_a(filling));
            b.deposit(stage_of_b(filling));
        }
        filling = next;
    }
}

// Where a block's results go.
struct Destination {
    Output *corner;
    int pitch, rows, columns; // the last two count from the corner
    Quad *partial;            // null without split-K

    __device__ bool has(int row, int quad) const {
        return row < rows && 4 * quad < columns;
    }

    __device__ void write(int row, int quad, const Quad &sums) const {
        Output *place = corner + (long long)row * pitch + 4 * quad;
        Pack<Output, 4> rounded;
#pragma unroll
        for (int item = 0; item < 4; item++) {
            tdb_store(&rounded.items[item], sums.items[item]);
            if (pitch % 4 != 0 && 4 * quad + item < columns) {
                place[item] = rounded.items[item];
            }
        }
        if (pitch % 4 == 0) {
            *(Pack<Output, 4> *)place = rounded;
        }
    }
};

constexpr int STRIP_PITCH = TILE_N + 8;

// Registers cannot be indexed, so this looks for the wanted row of fragments among all.
__device__ __forceinline__ void stash_strip(const WaveSums &sums, int wanted, Sum *strips) {
    const unsigned lane = threadIdx.x % TDB_WAVE_SIZE;
    const unsigned wave = threadIdx.x / TDB_WAVE_SIZE;
    Sum *own = strips + (wave / WAVES_N * 16 + Unit::row(lane, 0)) * STRIP_PITCH +
               wave % WAVES_N * WAVE_N + Unit::column(lane, 0);
#pragma unroll
    for (int i = 0; i < FRAGMENTS_M; i++) {
        if (i != wanted) {
            continue;
        }
#pragma unroll
        for (int each = 0; each < FRAGMENTS_N * SUMS_PER_LANE; each++) {
            const int j = each / SUMS_PER_LANE;
            const int element = each % SUMS_PER_LANE;
            own[Unit::row(0, element) * STRIP_PITCH + 16 * j + Unit::column(0, element)] =
                sums[i][j][element];
        }
    }
}

// Sums leave through LDS, 16 rows of each wave at a time, so that whole rows are written together.
__device__ __forceinline__ void write_sums(const WaveSums &sums, const Destination &destination) {
    Sum *strips = (Sum *)tdb_dynamic_shared();
    const int quad = threadIdx.x % QUADS_PER_ROW;
#pragma unroll 1
    for (int strip = 0; strip < FRAGMENTS_M; strip++) {
        __syncthreads();
        stash_strip(sums, strip, strips);
        __syncthreads();
#pragma unroll 1
        for (unsigned line = threadIdx.x / QUADS_PER_ROW; line < TILE_M / FRAGMENTS_M;
             line += THREADS / QUADS_PER_ROW) {
            const int row = line / 16 * WAVE_M + 16 * strip + line % 16;
            const Quad value = *(const Quad *)(strips + line * STRIP_PITCH + 4 * quad);
            if (destination.has(row, quad) && destination.partial != nullptr) {
                destination.partial[row * QUADS_PER_ROW + quad] = value;
            } else if (destination.has(row, quad)) {
                destination.write(row, quad, value);
            }
        }
    }
}

__device__ inline bool arrives_last(int *arrivals, int split_k) {
    int *earlier = (int *)tdb_dynamic_shared();
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) {
        *earlier = atomicAdd(arrivals, 1);
        if (*earlier == split_k - 1) {
            *arrivals = 0;
        }
    }
    __syncthreads();
    return *earlier == split_k - 1;
}

__device__ inline void add_partials(const Quad *partials, int split_k,
                                    const Destination &destination) {
    __threadfence();
    const int quad = threadIdx.x % QUADS_PER_ROW;
#pragma unroll 1
    for (int row = threadIdx.x / QUADS_PER_ROW; row < TILE_M && destination.has(row, quad);
         row += THREADS / QUADS_PER_ROW) {
        Quad total = {};
#pragma unroll 4
        for (int split = 0; split < split_k; split++) {
            const Quad part = partials[(split * TILE_M + row) * QUADS_PER_ROW + quad];
#pragma unroll
            for (int item = 0; item < 4; item++) {
                total.items[item] += part.items[item];
            }
        }
        destination.write(row, quad, total);
    }
}

// The second bound lets NVIDIA's compiler spend registers on loading fragments early.
extern "C" __global__ void __launch_bounds__(THREADS, 1)
    gemm(const Input *a, const Input *b, Output *c, Quad *partials, int *arrivals, int m, int n,
         int k, int split_k) {
    static_assert(THREADS % QUADS_PER_ROW == 0, "a pass must cover whole rows");
    const Work work = find_work(m, n, k, split_k);
    const long long batch = work.batch;
    WaveSums sums = {};
    multiply(sums, TileA(a + batch * m * k, m, k, work.row, work.first_step * TILE_K),
             TileB(b + batch * n * k, n, k, work.column, work.first_step * TILE_K), work);
    Quad *own_partial = partials + (long long)blockIdx.x * TILE_M * QUADS_PER_ROW;
    const Destination destination = {c + (batch * m + work.row) * n + work.column, n, m - work.row,
                                     n - work.column, split_k > 1 ? own_partial : nullptr};
    write_sums(sums, destination);
    if (split_k > 1 && arrives_last(arrivals + work.tile, split_k)) {
        add_partials(own_partial - work.split * TILE_M * QUADS_PER_ROW, split_k, destination);
    }
}
