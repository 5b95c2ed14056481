// Stands before every kernel, so that one source compiles with hiprtc, NVRTC, plain clang and the
// emulator. No system header is needed, or available.

#if defined(__AMDGCN__) && !defined(__HIPCC_RTC__)
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))

struct tdb_index {
    unsigned x, y, z;
};

#define TDB_INDEX(builtin)                                                                         \
    (tdb_index{__builtin_amdgcn_##builtin##_x(), __builtin_amdgcn_##builtin##_y(),                 \
               __builtin_amdgcn_##builtin##_z()})
#define threadIdx TDB_INDEX(workitem_id)
#define blockIdx TDB_INDEX(workgroup_id)
#define blockDim TDB_INDEX(workgroup_size)
#define gridDim                                                                                    \
    (tdb_index{TDB_INDEX(grid_size).x / blockDim.x, TDB_INDEX(grid_size).y / blockDim.y,           \
               TDB_INDEX(grid_size).z / blockDim.z})
#define warpSize TDB_WAVE_SIZE

typedef __SIZE_TYPE__ size_t;

__device__ inline void __syncthreads() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__device__ inline void __threadfence() {
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
}

template <class T> __device__ inline T atomicAdd(T *place, T amount) {
    return __hip_atomic_fetch_add(place, amount, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
#endif

#ifndef TDB_EMULATED
// The bytes that the description's `shared` line asks for.
__device__ inline char *tdb_dynamic_shared() {
    extern __shared__ __attribute__((aligned(16))) char tdb_shared_bytes[];
    return tdb_shared_bytes;
}
#endif

struct tdb_f16 {
    unsigned short bits;
};

struct tdb_bf16 {
    unsigned short bits;
};

typedef float tdb_f32;
typedef double tdb_f64;
typedef signed char tdb_i8;
typedef int tdb_i32;
typedef long long tdb_i64;

template <class To, class From> __device__ inline To tdb_bit_cast(From from) {
    static_assert(sizeof(To) == sizeof(From), "the sizes differ");
    union {
        From from;
        To to;
    } both = {from};
    return both.to;
}

// tdb_widen gives an element as a number to compute with, and tdb_store rounds one back.

template <class T> __device__ inline T tdb_widen(T element) {
    return element;
}

__device__ inline int tdb_widen(tdb_i8 element) {
    return element;
}

__device__ inline float tdb_widen(tdb_bf16 element) {
    return tdb_bit_cast<float>((unsigned)element.bits << 16);
}

__device__ inline float tdb_widen(tdb_f16 element) {
#ifdef __CUDACC_RTC__
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(element.bits));
    return value;
#else
    return (float)tdb_bit_cast<_Float16>(element.bits);
#endif
}

template <class T, class Number> __device__ inline void tdb_store(T *element, Number value) {
    *element = (T)value;
}

template <class Number> __device__ inline void tdb_store(tdb_bf16 *element, Number value) {
    const unsigned bits = tdb_bit_cast<unsigned>((float)value);
    const unsigned rounded = bits + 0x7FFF + (bits >> 16 & 1);
    element->bits = (unsigned short)(value == value ? rounded >> 16 : 0x7FC0);
}

template <class Number> __device__ inline void tdb_store(tdb_f16 *element, Number value) {
#ifdef __CUDACC_RTC__
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(element->bits) : "f"((float)value));
#else
    element->bits = tdb_bit_cast<unsigned short>((_Float16)(float)value);
#endif
}
