// The worker's own kernels, which make inputs and judge outputs. It is compiled together with a
// kernel's reference. Each kernel takes a grid of any size.

// In the order of the worker's element kinds.
#define TDB_FOR_ELEMENT(kind, CALL)                                                                \
    switch (kind) {                                                                                \
    case 0:                                                                                        \
        CALL(tdb_f32, 0x1p-22);                                                                    \
        break;                                                                                     \
    case 1:                                                                                        \
        CALL(tdb_f16, 0x1p-9);                                                                     \
        break;                                                                                     \
    case 2:                                                                                        \
        CALL(tdb_bf16, 0x1p-6);                                                                    \
        break;                                                                                     \
    case 3:                                                                                        \
        CALL(tdb_f64, 0x1p-51);                                                                    \
        break;                                                                                     \
    case 4:                                                                                        \
        CALL(tdb_i8, 0.0);                                                                         \
        break;                                                                                     \
    case 5:                                                                                        \
        CALL(tdb_i32, 0.0);                                                                        \
        break;                                                                                     \
    default:                                                                                       \
        CALL(tdb_i64, 0.0);                                                                        \
    }

#define TDB_FOR_EACH(position, count)                                                              \
    for (long long position = (long long)blockIdx.x * blockDim.x + threadIdx.x;                    \
         position < (count); position += (long long)gridDim.x * blockDim.x)

__device__ inline int tdb_random(unsigned long long seed, long long position) {
    unsigned long long state = seed + (position + 1) * 0x9E3779B97F4A7C15ULL;
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9ULL;
    state = (state ^ state >> 27) * 0x94D049BB133111EBULL;
    return (int)(state >> 32);
}

// Fills `copies` equal buffers, `stride` bytes apart: floats from -1 to 1, integers from -128 to
// 127.
extern "C" __global__ void tdb_fill(char *bytes, int kind, long long count, long long copies,
                                    long long stride, unsigned long long seed) {
    TDB_FOR_EACH(each, count * copies) {
        const long long position = each % count;
        char *copy = bytes + each / count * stride;
        const int random = tdb_random(seed, position);
#define TDB_FILL(T, rounding)                                                                      \
    tdb_store((T *)copy + position, rounding > 0 ? random * 0x1p-31f : (float)(random >> 24))
        TDB_FOR_ELEMENT(kind, TDB_FILL)
    }
}

template <class T>
__device__ inline bool tdb_agrees(T actual, T expected, double rounding, double tolerance) {
    const double wanted = tdb_widen(expected);
    const double apart = (double)tdb_widen(actual) - wanted;
    const double allowed =
        rounding > 0 ? tolerance + rounding * (wanted < 0 ? -wanted : wanted) : 0;
    return apart <= allowed && -apart <= allowed;
}

// A double cannot tell all of these apart.
__device__ inline bool tdb_agrees(tdb_i64 actual, tdb_i64 expected, double, double) {
    return actual == expected;
}

struct tdb_verdict {
    unsigned long long checked; // shows that the comparison ran at all
    unsigned long long wrong;
    unsigned long long overrun;
};

// Compares an output with the reference's, and the `guard_size` bytes after it with the poison.
extern "C" __global__ void tdb_compare(const char *actual, const char *expected, int kind,
                                       long long count, double tolerance,
                                       const unsigned char *guard, int guard_size, int poison,
                                       tdb_verdict *verdict) {
    unsigned long long wrong = 0;
    TDB_FOR_EACH(position, count) {
#define TDB_COMPARE(T, rounding)                                                                   \
    wrong += !tdb_agrees(((const T *)actual)[position], ((const T *)expected)[position], rounding, \
                         tolerance)
        TDB_FOR_ELEMENT(kind, TDB_COMPARE)
    }
    if (wrong > 0) {
        atomicAdd(&verdict->wrong, wrong);
    }
    TDB_FOR_EACH(position, guard_size) {
        if (guard[position] != poison) {
            atomicAdd(&verdict->overrun, 1ULL);
        }
    }
    if (blockIdx.x == 0 && threadIdx.x == 0) {
        atomicAdd(&verdict->checked, (unsigned long long)count);
    }
}

// Keeps the GPU busy while launches queue up behind it.
extern "C" __global__ void tdb_hold(long long steps, tdb_verdict *verdict) {
    unsigned state = (unsigned)steps | 1;
    for (long long step = 0; step < steps; step++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
    }
    // Never true, but the compiler cannot tell, and so keeps the loop.
    if (state == 0) {
        verdict->wrong = 1;
    }
}
