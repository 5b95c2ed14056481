// The NVIDIA instructions that have no builtin. The emulator has its own versions.

#if defined(__CUDACC_RTC__) && __CUDA_ARCH__ >= 800

#define TDB_MMA(shape_and_types, sum)                                                              \
    asm("mma.sync.aligned." shape_and_types " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "             \
        "{%0,%1,%2,%3};"                                                                           \
        : sum(sums[0]), sum(sums[1]), sum(sums[2]), sum(sums[3])                                   \
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b_low), "r"(b_high))

// Adds a 16-row A times an 8-column B, both 32 bytes deep, to four sums.
template <class T, class Sum>
__device__ inline void tdb_mma(Sum *sums, const unsigned (&a)[4], unsigned b_low, unsigned b_high);

template <>
__device__ inline void tdb_mma<tdb_f16>(float *sums, const unsigned (&a)[4], unsigned b_low,
                                        unsigned b_high) {
    TDB_MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f");
}

template <>
__device__ inline void tdb_mma<tdb_bf16>(float *sums, const unsigned (&a)[4], unsigned b_low,
                                         unsigned b_high) {
    TDB_MMA("m16n8k16.row.col.f32.bf16.bf16.f32", "+f");
}

template <>
__device__ inline void tdb_mma<tdb_i8>(int *sums, const unsigned (&a)[4], unsigned b_low,
                                       unsigned b_high) {
    TDB_MMA("m16n8k32.row.col.s32.s8.s8.s32", "+r");
}

__device__ inline unsigned tdb_shared_address(const void *pointer) {
    return (unsigned)__cvta_generic_to_shared(pointer);
}

#define TDB_LOAD_MATRICES(modifier)                                                                \
    asm volatile("ldmatrix.sync.aligned.m8n8.x4" modifier ".shared.b16 {%0,%1,%2,%3}, [%4];"       \
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])                  \
                 : "r"(tdb_shared_address(row)))

// Loads four matrices of 8 rows by 16 bytes. Each lane names one of their 32 rows.
template <bool TRANSPOSED>
__device__ inline void tdb_load_matrices(unsigned (&words)[4], const void *row) {
    if (TRANSPOSED) {
        TDB_LOAD_MATRICES(".trans");
    } else {
        TDB_LOAD_MATRICES("");
    }
}

// Starts to copy 16 bytes, or to write zeros when the source is not `inside` its buffer.
__device__ inline void tdb_copy_async(void *shared, const void *global, bool inside) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(tdb_shared_address(shared)),
                 "l"(global), "r"(inside ? 16 : 0));
}

__device__ inline void tdb_commit_copies() {
    asm volatile("cp.async.commit_group;");
}

// Waits until at most PENDING committed groups of copies are unfinished.
template <int PENDING> __device__ inline void tdb_await_copies() {
    asm volatile("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
}

#endif
