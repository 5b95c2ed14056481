// An inclusive sum in one pass. Each block takes a tile, and each of its waves a part of that, in
// rows of one chunk a lane. A chunk is up to 16 bytes, so both buffers must be aligned to those.
#include "scan_lookback.hip"

enum block_algorithm {
    using_warp_scan,
    reduce_then_scan
};

constexpr int WAVES = BLOCK_SIZE / TDB_WAVE_SIZE;
constexpr int TILE = BLOCK_SIZE * ITEMS_PER_THREAD;
constexpr int WIDEST = 16 / sizeof(number);
constexpr int WIDTH = ITEMS_PER_THREAD % WIDEST == 0 ? WIDEST : 2 - ITEMS_PER_THREAD % 2;
constexpr int ROWS = ITEMS_PER_THREAD / WIDTH;
constexpr int ROW_ITEMS = TDB_WAVE_SIZE * WIDTH;

struct alignas(WIDTH * sizeof(number)) chunk {
    number items[WIDTH];
};

// `place` is the thread's first item, and `count` how many the buffer has from there on.
template <bool WHOLE>
__device__ inline void load(const number *place, long long count, chunk (&chunks)[ROWS]) {
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        if (WHOLE) {
            chunks[row] = *(const chunk *)(place + row * ROW_ITEMS);
        }
#pragma unroll
        for (int item = 0; !WHOLE && item < WIDTH; item++) {
            const int offset = row * ROW_ITEMS + item;
            chunks[row].items[item] = offset < count ? place[offset] : number(0);
        }
    }
}

template <bool WHOLE>
__device__ inline void store(number *place, long long count, const chunk (&chunks)[ROWS]) {
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        if (WHOLE) {
            *(chunk *)(place + row * ROW_ITEMS) = chunks[row];
        }
#pragma unroll
        for (int item = 0; !WHOLE && item < WIDTH; item++) {
            if (row * ROW_ITEMS + item < count) {
                place[row * ROW_ITEMS + item] = chunks[row].items[item];
            }
        }
    }
}

__device__ inline number scan_chunk(chunk &own) {
#pragma unroll
    for (int item = 1; item < WIDTH; item++) {
        own.items[item] += own.items[item - 1];
    }
    return own.items[WIDTH - 1];
}

__device__ inline void add_to_chunk(chunk &own, number amount) {
#pragma unroll
    for (int item = 0; item < WIDTH; item++) {
        own.items[item] += amount;
    }
}

// The sum of the lanes before this one. `total` gets that of all.
__device__ inline number sum_before_lane(number value, int lane, number &total) {
    const number inclusive = scan_wave(value, lane);
    const number before = tdb_from_lane(inclusive, (lane - 1) & (TDB_WAVE_SIZE - 1));
    total = tdb_from_lane(inclusive, TDB_WAVE_SIZE - 1);
    return lane > 0 ? before : number(0);
}

// Every wave scans its rows across its lanes, and the first wave then the waves' sums.
__device__ inline void scan_by_waves(chunk (&chunks)[ROWS], tile_states states, unsigned tile,
                                     int wave, int lane) {
    __shared__ number sums[WAVES];
    number carried = 0;
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        number total;
        add_to_chunk(chunks[row], carried + sum_before_lane(scan_chunk(chunks[row]), lane, total));
        carried += total;
    }
    if (lane == 0) {
        sums[wave] = carried;
    }
    __syncthreads();
    if (wave == 0) {
        number total;
        number before = sum_before_lane(lane < WAVES ? sums[lane] : number(0), lane, total);
        before += look_back(states, tile, total, lane);
        if (lane < WAVES) {
            sums[lane] = before;
        }
    }
    __syncthreads();
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        add_to_chunk(chunks[row], sums[wave]);
    }
}

// Every chunk's sum goes to LDS, where each lane of the first wave reduces a run of them, and after
// one scan across the lanes scans its run. Runs are an odd number apart, to spread over the banks.
__device__ inline void scan_by_raking(chunk (&chunks)[ROWS], tile_states states, unsigned tile,
                                      int wave, int lane) {
    constexpr int RUN = WAVES * ROWS;
    __shared__ number sums[TDB_WAVE_SIZE][RUN | 1];
    const auto slot = [&](int row) -> number & {
        const int position = (wave * ROWS + row) * TDB_WAVE_SIZE + lane;
        return sums[position / RUN][position % RUN];
    };
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        slot(row) = scan_chunk(chunks[row]);
    }
    __syncthreads();
    if (wave == 0) {
        number own = 0;
#pragma unroll 8
        for (int position = 0; position < RUN; position++) {
            own += sums[lane][position];
        }
        number total;
        number before = sum_before_lane(own, lane, total);
        before += look_back(states, tile, total, lane);
#pragma unroll 8
        for (int position = 0; position < RUN; position++) {
            const number sum = sums[lane][position];
            sums[lane][position] = before;
            before += sum;
        }
    }
    __syncthreads();
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        add_to_chunk(chunks[row], slot(row));
    }
}

// `tickets` and `states` must be zero before the first launch, and every launch have the same grid.
extern "C" __global__ void __launch_bounds__(BLOCK_SIZE)
    scan(const number *input, number *output, unsigned long long *tickets,
         unsigned long long *states, long long n) {
    // Tiles go to blocks in the order in which they start, so none waits for one that has not.
    __shared__ unsigned own_tile, launch;
    if (threadIdx.x == 0) {
        const unsigned long long ticket = atomicAdd(tickets, 1ULL);
        own_tile = (unsigned)ticket;
        launch = (unsigned)(ticket >> 32);
        if (own_tile == gridDim.x - 1) {
            atomicAdd(tickets, (1ULL << 32) - gridDim.x);
        }
    }
    __syncthreads();
    const unsigned tile = own_tile;
    const int wave = threadIdx.x / TDB_WAVE_SIZE;
    const int lane = threadIdx.x % TDB_WAVE_SIZE;
    const long long first = (long long)tile * TILE + wave * ROWS * ROW_ITEMS + lane * WIDTH;
    const bool is_whole = (long long)(tile + 1) * TILE <= n;
    chunk chunks[ROWS];
    is_whole ? load<true>(input + first, 0, chunks) : load<false>(input + first, n - first, chunks);
    if constexpr (BLOCK_SCAN_ALGO == using_warp_scan) {
        scan_by_waves(chunks, {states, launch}, tile, wave, lane);
    } else {
        scan_by_raking(chunks, {states, launch}, tile, wave, lane);
    }
    is_whole ? store<true>(output + first, 0, chunks)
             : store<false>(output + first, n - first, chunks);
}
