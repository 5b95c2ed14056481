// What lanes of a wave, and blocks of a grid, need to exchange values. Every lane of the wave must
// take part in the first two.

// The word that `lane` passes.
__device__ inline unsigned tdb_word_of_lane(unsigned word, int lane) {
#if defined(TDB_EMULATED)
    return tdb_from_all_lanes(word)[lane];
#elif defined(__AMDGCN__)
    return __builtin_amdgcn_ds_bpermute(4 * lane, word);
#else
    return __shfl_sync(~0u, word, lane);
#endif
}

// The first lane that passes true, or TDB_WAVE_SIZE.
__device__ inline int tdb_first_lane(bool holds) {
#if defined(TDB_EMULATED)
    const bool *lanes = tdb_from_all_lanes(holds);
    int lane = 0;
    while (lane < TDB_WAVE_SIZE && !lanes[lane]) {
        lane++;
    }
    return lane;
#elif defined(__AMDGCN__) && TDB_WAVE_SIZE == 64
    const unsigned long long lanes = __builtin_amdgcn_ballot_w64(holds);
    return lanes != 0 ? __builtin_ctzll(lanes) : TDB_WAVE_SIZE;
#elif defined(__AMDGCN__)
    const unsigned lanes = __builtin_amdgcn_ballot_w32(holds);
    return lanes != 0 ? __builtin_ctz(lanes) : TDB_WAVE_SIZE;
#else
    return __clz(__brev(__ballot_sync(~0u, holds)));
#endif
}

// A value as 32-bit words.
template <class T> struct tdb_words { unsigned at[sizeof(T) / 4]; };

template <class T> __device__ inline T tdb_from_lane(T value, int lane) {
    tdb_words<T> words = tdb_bit_cast<tdb_words<T>>(value);
    for (unsigned &word : words.at) {
        word = tdb_word_of_lane(word, lane);
    }
    return tdb_bit_cast<T>(words);
}

// These two are atomic and seen by every block, but order no other access.

__device__ inline unsigned long long tdb_load_relaxed(const unsigned long long *place) {
#if defined(TDB_EMULATED)
    return *place;
#elif defined(__AMDGCN__)
    return __hip_atomic_load(place, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#else
    unsigned long long value;
    asm volatile("ld.relaxed.gpu.u64 %0, [%1];" : "=l"(value) : "l"(place) : "memory");
    return value;
#endif
}

__device__ inline void tdb_store_relaxed(unsigned long long *place, unsigned long long value) {
#if defined(TDB_EMULATED)
    *place = value;
#elif defined(__AMDGCN__)
    __hip_atomic_store(place, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#else
    asm volatile("st.relaxed.gpu.u64 [%0], %1;" ::"l"(place), "l"(value) : "memory");
#endif
}
