// The matrix instructions in software, under the hardware's names and with its register layouts.

template <class T, int COUNT> struct tdb_lane_operands { T a[COUNT], b[COUNT]; };

template <class T, int COUNT, class Operand>
inline const tdb_lane_operands<T, COUNT> *tdb_gather_operands(const Operand &a, const Operand &b) {
    static_assert(sizeof(Operand) == COUNT * sizeof(T), "the operand has another size");
    tdb_lane_operands<T, COUNT> own;
    __builtin_memcpy(own.a, &a, sizeof a);
    __builtin_memcpy(own.b, &b, sizeof b);
    return tdb_from_all_lanes(own);
}

// AMD's 16x16 instructions. A lane holds COUNT elements of row lane % 16 of A and of that column of
// B, and GROUPS groups of 16 lanes share K. Element e of its result is in row
// lane / 16 * GROUP_STEP + e * ELEMENT_STEP.
template <class T, int COUNT, int GROUPS, int GROUP_STEP, int ELEMENT_STEP, class Operand,
          class Sums>
inline Sums tdb_amd_product(const Operand &a, const Operand &b, Sums sums) {
    const auto *lanes = tdb_gather_operands<T, COUNT>(a, b);
    const int lane = tdb_self->lane;
    // Where one group has all of K, the hardware wants the same data in both halves of the wave.
    const int half = GROUPS == 1 ? lane / 16 * 16 : 0;
    for (int element = 0; element < (int)(sizeof sums / sizeof sums[0]); element++) {
        const int row = lane / 16 * GROUP_STEP + element * ELEMENT_STEP;
        for (int k = 0; k < GROUPS * COUNT; k++) {
            const int group = half + k / COUNT * 16;
            sums[element] += tdb_widen(lanes[group + row].a[k % COUNT]) *
                             tdb_widen(lanes[group + lane % 16].b[k % COUNT]);
        }
    }
    return sums;
}

#if defined(__GFX9__)
#define TDB_MFMA(T, COUNT, a, b, sums) tdb_amd_product<T, COUNT, 4, 4, 1>(a, b, sums)
#define __builtin_amdgcn_mfma_f32_16x16x4f32(a, b, c, ...) TDB_MFMA(tdb_f32, 1, a, b, c)
#define __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, ...) TDB_MFMA(tdb_f16, 4, a, b, c)
#define __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(a, b, c, ...) TDB_MFMA(tdb_bf16, 4, a, b, c)
#define __builtin_amdgcn_mfma_i32_16x16x16i8(a, b, c, ...) TDB_MFMA(tdb_i8, 4, a, b, c)
#define __builtin_amdgcn_mfma_i32_16x16x32_i8(a, b, c, ...) TDB_MFMA(tdb_i8, 8, a, b, c)

#elif defined(__GFX11__)
#define TDB_WMMA(T, a, b, sums) tdb_amd_product<T, 16, 1, 1, 2>(a, b, sums)
#define __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c) TDB_WMMA(tdb_f16, a, b, c)
#define __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(a, b, c) TDB_WMMA(tdb_bf16, a, b, c)
#define __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(signed_a, a, signed_b, b, c, clamp)             \
    TDB_WMMA(tdb_i8, a, b, c)

#elif defined(__GFX12__)
#define TDB_WMMA(T, a, b, sums) tdb_amd_product<T, 8, 2, 8, 1>(a, b, sums)
#define __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, c) TDB_WMMA(tdb_f16, a, b, c)
#define __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(a, b, c) TDB_WMMA(tdb_bf16, a, b, c)
#define __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(signed_a, a, signed_b, b, c, clamp)       \
    TDB_WMMA(tdb_i8, a, b, c)

#elif defined(__CUDA_ARCH__)
// These stand in for the wrappers of ptx.hip.

template <class T, class Sum>
inline void tdb_mma(Sum *sums, const unsigned (&a)[4], unsigned b_low, unsigned b_high) {
    constexpr int PER_WORD = 4 / sizeof(T);
    const unsigned b[4] = {b_low, b_high};
    const auto *lanes = tdb_gather_operands<T, 4 * PER_WORD>(a, b);
    const int lane = tdb_self->lane;
    for (int element = 0; element < 4; element++) {
        const int column = lane % 4 * 2 + element % 2;
        for (int k = 0; k < 8 * PER_WORD; k++) {
            const int half = k / (4 * PER_WORD);
            const int owner = k / PER_WORD % 4;
            const T left =
                lanes[lane / 4 * 4 + owner].a[(2 * half + element / 2) * PER_WORD + k % PER_WORD];
            const T right = lanes[column * 4 + owner].b[half * PER_WORD + k % PER_WORD];
            sums[element] += tdb_widen(left) * tdb_widen(right);
        }
    }
}

template <bool TRANSPOSED> inline void tdb_load_matrices(unsigned (&words)[4], const void *row) {
    const unsigned short *const *rows = tdb_from_all_lanes((const unsigned short *)row);
    const int lane = tdb_self->lane;
    for (int matrix = 0; matrix < 4; matrix++) {
        const unsigned short *const *own = rows + 8 * matrix;
        const int pair = lane % 4 * 2;
        const unsigned low = TRANSPOSED ? own[pair][lane / 4] : own[lane / 4][pair];
        const unsigned high = TRANSPOSED ? own[pair + 1][lane / 4] : own[lane / 4][pair + 1];
        words[matrix] = low | high << 16;
    }
}

inline void tdb_copy_async(void *shared, const void *global, bool inside) {
    __builtin_memset(shared, 0, 16);
    __builtin_memcpy(shared, global, inside ? 16 : 0);
}

inline void tdb_commit_copies() {
}

template <int PENDING> inline void tdb_await_copies() {
}
#endif
