// One operand's way from global memory into LDS, where it keeps its orientation.
#include "gemm_units.hip"

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800 && STAGES > 1
#define HAS_ASYNC_COPIES
#endif

// A tile of ROWS rows by TILE_K. ALIGNED says that each line of the operand starts on 16 bytes.
template <int ROWS, bool IS_K_MAJOR, bool ALIGNED> struct Tile {
    static constexpr bool K_MAJOR = IS_K_MAJOR;
    static constexpr int CHUNK = 16 / sizeof(Input);
    static constexpr int LINES = K_MAJOR ? ROWS : TILE_K;
    static constexpr int CHUNKS_PER_LINE = (K_MAJOR ? TILE_K : ROWS) / CHUNK;
    static constexpr int PITCH = CHUNKS_PER_LINE * CHUNK;
    static constexpr int SIZE = LINES * PITCH;
    static constexpr int LINES_PER_PASS = THREADS / CHUNKS_PER_LINE;
    static constexpr int PASSES = (LINES + LINES_PER_PASS - 1) / LINES_PER_PASS;
#ifdef HAS_ASYNC_COPIES
    static constexpr bool ASYNC = ALIGNED;
#else
    static constexpr bool ASYNC = false;
#endif
    static_assert(THREADS % CHUNKS_PER_LINE == 0, "a pass must cover whole lines");
    static_assert((SIZE & (SIZE - 1)) == 0, "shuffling needs powers of two");

    typedef Pack<unsigned, 4> Chunk;

    // This thread's first chunk of the next tile, and how much of the operand lies beyond it.
    const Input *next;
    int line_length, lines_left, length_left;
    Chunk held[PASSES];

    __device__ Tile(const Input *operand, int rows, int depth, int row, int k) {
        const int line = (K_MAJOR ? row : k) + own_line(0);
        const int place = (K_MAJOR ? k : row) + own_place();
        line_length = K_MAJOR ? depth : rows;
        lines_left = (K_MAJOR ? rows : depth) - line;
        length_left = line_length - place;
        next = operand + (long long)line * line_length + place;
    }

    // Each line has its chunks in another order, so that a column is spread over all banks.
    __device__ static int shuffled(unsigned line, unsigned place) {
        constexpr unsigned ORDERS = CHUNKS_PER_LINE < 8 ? CHUNKS_PER_LINE : 8;
        return line * PITCH + (place ^ line % 8 / (8 / ORDERS) * CHUNK);
    }

    __device__ static int offset(int row, int k) {
        return K_MAJOR ? shuffled(row, k) : shuffled(k, row);
    }

    // The element at the sum of two positions that have no bit in common, from their offsets. Most
    // of a constant `step` ends up in the instruction.
    template <class T> __device__ static T *at(T *stage, int own, int step) {
        constexpr int SHUFFLED_BITS = 7 * CHUNK;
        return &stage[own ^ (step & SHUFFLED_BITS)] + (step & ~SHUFFLED_BITS);
    }

    __device__ static int own_line(int pass) {
        return threadIdx.x / CHUNKS_PER_LINE + pass * LINES_PER_PASS;
    }

    __device__ static int own_place() {
        return threadIdx.x % CHUNKS_PER_LINE * CHUNK;
    }

    __device__ static bool has_work(int pass) {
        return LINES >= LINES_PER_PASS || own_line(pass) < LINES;
    }

    // `length` elements, or all that fit, and then zeros.
    __device__ static Chunk read(const Input *source, int length) {
        if (ALIGNED) {
            return length > 0 ? *(const Chunk *)source : Chunk{};
        }
        Pack<Input, CHUNK> chunk = {};
#pragma unroll
        for (int element = 0; element < CHUNK; element++) {
            if (element < length) {
                chunk.items[element] = source[element];
            }
        }
        return tdb_bit_cast<Chunk>(chunk);
    }

    __device__ static Input *own_chunk(Input *stage, int pass) {
        return at(stage, shuffled(own_line(0), own_place()), shuffled(pass * LINES_PER_PASS, 0));
    }

    // Starts to bring the next tile to `stage`. Without async copies it gets as far as registers,
    // and `stage` may still be in use.
    __device__ void fetch(Input *stage) {
        const Input *source = next;
#pragma unroll
        for (int pass = 0; pass < PASSES && has_work(pass); pass++) {
            const int length = pass * LINES_PER_PASS < lines_left ? length_left : 0;
#ifdef HAS_ASYNC_COPIES
            if (ASYNC) {
                tdb_copy_async(own_chunk(stage, pass), source, length > 0);
            }
#endif
            if (!ASYNC) {
                held[pass] = read(source, length);
            }
            source += (long long)LINES_PER_PASS * line_length;
        }
        next += K_MAJOR ? TILE_K : (long long)TILE_K * line_length;
        (K_MAJOR ? length_left : lines_left) -= TILE_K;
    }

    __device__ void deposit(Input *stage) const {
#pragma unroll
        for (int pass = 0; !ASYNC && pass < PASSES && has_work(pass); pass++) {
            *(Chunk *)own_chunk(stage, pass) = held[pass];
        }
    }
};

__device__ inline void end_fetches() {
#ifdef HAS_ASYNC_COPIES
    tdb_commit_copies();
#endif
}

// Waits for the oldest stage, and for all waves to have left the one before it.
__device__ inline void await_stage() {
#ifdef HAS_ASYNC_COPIES
    tdb_await_copies<STAGES - 2>();
#endif
    __syncthreads();
}
