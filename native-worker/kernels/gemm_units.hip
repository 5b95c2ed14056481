// How one wave multiplies a fragment of 16 rows of A by one of 16 columns of B. Each `Unit` has:
//
//   DEPTH, UNROLL      the K of one step, and how many steps to unroll
//   Fragment, Sums     a lane's share of an operand, and of the 16x16 result
//   lane_offset        from a fragment's corner in LDS to a lane's share. B's columns count as rows
//   load               takes the share that starts there
//   multiply           adds one step's product
//   row, column        where element `element` of a lane's sums lies in the result. The lane's part
//                      and the element's add up
#include "ptx.hip"

typedef TDB_TYPE Input;
typedef decltype(tdb_widen(Input())) Sum;

template <class T, int COUNT> struct alignas(sizeof(T) * COUNT < 16 ? sizeof(T) * COUNT : 16) Pack {
    T items[COUNT];
};

// COUNT elements of one row.
template <class Tile, int COUNT> __device__ inline Pack<Input, COUNT> load_run(const Input *first) {
    if (Tile::K_MAJOR) {
        return *(const Pack<Input, COUNT> *)first;
    }
    Pack<Input, COUNT> run;
#pragma unroll
    for (int element = 0; element < COUNT; element++) {
        run.items[element] = first[Tile::offset(0, element)];
    }
    return run;
}

#define VECTOR(T, COUNT) T __attribute__((vector_size(sizeof(T) * COUNT)))

#if defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) || defined(__gfx950__)
#define CDNA3_OR_LATER
#endif

// AMD's instructions: the builtin, its operand's type, and that operand's element count.
#if defined(CDNA3_OR_LATER) || defined(__gfx90a__) ||                                              \
    (defined(__gfx908__) && !defined(TDB_TYPE_BF16))
#define AMD_PRODUCT(a, b, sums) AMD_BUILTIN(a, b, sums, 0, 0, 0)
#if defined(TDB_TYPE_F16)
#define AMD_BUILTIN __builtin_amdgcn_mfma_f32_16x16x16f16
typedef VECTOR(_Float16, 4) Operand;
#elif defined(TDB_TYPE_BF16)
#define AMD_BUILTIN __builtin_amdgcn_mfma_f32_16x16x16bf16_1k
typedef VECTOR(short, 4) Operand;
#elif defined(TDB_TYPE_F32)
#define AMD_BUILTIN __builtin_amdgcn_mfma_f32_16x16x4f32
typedef float Operand;
#elif defined(CDNA3_OR_LATER)
#define AMD_BUILTIN __builtin_amdgcn_mfma_i32_16x16x32_i8
typedef long Operand;
#else
#define AMD_BUILTIN __builtin_amdgcn_mfma_i32_16x16x16i8
typedef int Operand;
#endif

#elif (defined(__GFX11__) || defined(__gfx1200__) || defined(__gfx1201__)) && !defined(TDB_TYPE_F32)
#ifdef __GFX11__
#define WMMA(types) __builtin_amdgcn_wmma_##types##_w32
#define WMMA_ELEMENTS 16
#else
#define WMMA(types) __builtin_amdgcn_wmma_##types##_w32_gfx12
#define WMMA_ELEMENTS 8
#endif
#if defined(TDB_TYPE_F16)
#define AMD_PRODUCT(a, b, sums) WMMA(f32_16x16x16_f16)(a, b, sums)
typedef VECTOR(_Float16, WMMA_ELEMENTS) Operand;
#elif defined(TDB_TYPE_BF16)
#define AMD_PRODUCT(a, b, sums) WMMA(f32_16x16x16_bf16)(a, b, sums)
typedef VECTOR(short, WMMA_ELEMENTS) Operand;
#else
#define AMD_PRODUCT(a, b, sums) WMMA(i32_16x16x16_iu8)(true, a, true, b, sums, false)
typedef VECTOR(int, WMMA_ELEMENTS / 4) Operand;
#endif
#endif

constexpr int SUMS_PER_LANE = 16 * 16 / TDB_WAVE_SIZE;

#if defined(AMD_PRODUCT)
// MFMA and WMMA. Any order of K gives the same sum as long as A and B share it, so each group of 16
// lanes takes one run. On RDNA 3 both groups take all of K.
struct Unit {
#ifdef __GFX11__
    static constexpr bool RDNA3 = true;
#else
    static constexpr bool RDNA3 = false;
#endif
    static constexpr int RUN = sizeof(Operand) / sizeof(Input);
    static constexpr int DEPTH = RDNA3 ? RUN : RUN * TDB_WAVE_SIZE / 16;
    static constexpr int UNROLL = RDNA3 ? 1 : 4;
    typedef Operand Fragment;
    typedef VECTOR(Sum, SUMS_PER_LANE) Sums;

    template <class Tile, bool IS_A> __device__ static int lane_offset(unsigned lane) {
        return Tile::offset(lane % 16, RDNA3 ? 0 : lane / 16 * RUN);
    }

    template <class Tile, bool IS_A> __device__ static Fragment load(const Input *own) {
        return tdb_bit_cast<Fragment>(load_run<Tile, RUN>(own));
    }

    __device__ static void multiply(Sums &sums, const Fragment &a, const Fragment &b) {
        sums = AMD_PRODUCT(a, b, sums);
    }

    __device__ static int row(int lane, int element) {
        return RDNA3 ? 2 * element + lane / 16 : lane / 16 * SUMS_PER_LANE + element;
    }

    __device__ static int column(int lane, int) {
        return lane % 16;
    }
};

#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800 && !defined(TDB_TYPE_F32)
// mma.sync, twice. A fragment's four words are from its four quarters, of 8 rows by half the depth.
// A's go down the rows first, and B's along the depth, so that each operand is in adjacent words.
struct Unit {
    static constexpr int DEPTH = 32 / sizeof(Input);
    static constexpr int UNROLL = 8;
    typedef Pack<unsigned, 4> Fragment;
    typedef Sum Sums[SUMS_PER_LANE];

    template <class Tile, bool IS_A> __device__ static int quarter_offset(unsigned word) {
        return Tile::offset((IS_A ? word % 2 : word / 2) * 8,
                            (IS_A ? word / 2 : word % 2) * DEPTH / 2);
    }

    template <class Tile, bool IS_A> __device__ static int lane_offset(unsigned lane) {
        if (Tile::K_MAJOR || sizeof(Input) == 2) {
            return quarter_offset<Tile, IS_A>(lane / 8) + lane % 8 * Tile::PITCH;
        }
        return Tile::offset(lane / 4, lane % 4 * 4);
    }

    template <class Tile, bool IS_A> __device__ static Fragment load(const Input *own) {
        Fragment fragment;
        if constexpr (Tile::K_MAJOR || sizeof(Input) == 2) {
            tdb_load_matrices<!Tile::K_MAJOR>(fragment.items, own);
        } else {
#pragma unroll
            for (int word = 0; word < 4; word++) {
                fragment.items[word] = tdb_bit_cast<unsigned>(
                    load_run<Tile, 4 / sizeof(Input)>(own + quarter_offset<Tile, IS_A>(word)));
            }
        }
        return fragment;
    }

    __device__ static void multiply(Sums &sums, const Fragment &a, const Fragment &b) {
        tdb_mma<Input>(sums, a.items, b.items[0], b.items[1]);
        tdb_mma<Input>(sums + 4, a.items, b.items[2], b.items[3]);
    }

    __device__ static int row(int lane, int element) {
        return lane / 4 + element / 2 % 2 * 8;
    }

    __device__ static int column(int lane, int element) {
        return element / 4 * 8 + lane % 4 * 2 + element % 2;
    }
};

#else
// Plain arithmetic: a lane has one or two rows of four columns.
struct Unit {
    static constexpr int DEPTH = 1;
    static constexpr int UNROLL = 4;
    typedef Pack<Sum, 4> Fragment;
    typedef Sum Sums[SUMS_PER_LANE];

    template <class Tile, bool IS_A> __device__ static int lane_offset(unsigned lane) {
        return Tile::offset(IS_A ? row(lane, 0) : column(lane, 0), 0);
    }

    template <class Tile, bool IS_A> __device__ static Fragment load(const Input *own) {
        Fragment fragment = {};
#pragma unroll
        for (int item = 0; item < (IS_A ? SUMS_PER_LANE / 4 : 4); item++) {
            fragment.items[item] = tdb_widen(own[Tile::offset(IS_A ? 8 * item : item, 0)]);
        }
        return fragment;
    }

    __device__ static void multiply(Sums &sums, const Fragment &a, const Fragment &b) {
#pragma unroll
        for (int element = 0; element < SUMS_PER_LANE; element++) {
            sums[element] += a.items[element / 4] * b.items[element % 4];
        }
    }

    __device__ static int row(int lane, int element) {
        return lane / 4 + element / 4 * 8;
    }

    __device__ static int column(int lane, int element) {
        return lane % 4 * 4 + element % 4;
    }
};
#endif
