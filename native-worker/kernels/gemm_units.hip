// How one wave multiplies a fragment of 16 rows of A by one of 16 columns of B, which count as rows
// too. Each `Unit` has:
//
// - DEPTH and UNROLL: the K of one step, and how many steps to unroll.
// - Fragment and Sums: a lane's share of an operand, and of the 16x16 result.
// - lane_offset: where a lane's share starts, in the fragment at `row`.
// - load: takes that share, but `row` rows and `k` further on.
// - multiply: adds one step's product.
// - row and column: where a sum lies in the result. The lane's part and the element's add up.
#include "ptx.hip"

typedef TDB_TYPE Input;
typedef decltype(tdb_widen(Input())) Sum;

template <class T, int COUNT> struct alignas(sizeof(T) * COUNT < 16 ? sizeof(T) * COUNT : 16) Pack {
    T items[COUNT];
};

// COUNT elements of one row, in pieces that lie together in LDS.
template <class Tile, int COUNT>
__device__ inline Pack<Input, COUNT> load_run(const Input *stage, int own, int row, int k) {
    constexpr int PIECE = !Tile::K_MAJOR ? 1 : COUNT < Tile::CHUNK ? COUNT : Tile::CHUNK;
    Pack<Pack<Input, PIECE>, COUNT / PIECE> run;
#pragma unroll
    for (int piece = 0; piece < COUNT / PIECE; piece++) {
        const int step = Tile::offset(row, k + piece * PIECE);
        run.items[piece] = *(const Pack<Input, PIECE> *)Tile::at(stage, own, step);
    }
    return tdb_bit_cast<Pack<Input, COUNT>>(run);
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

    template <class Tile, bool IS_A> __device__ static int lane_offset(unsigned lane, int row) {
        return Tile::offset(row + lane % 16, RDNA3 ? 0 : lane / 16 * RUN);
    }

    template <class Tile, bool IS_A>
    __device__ static Fragment load(const Input *stage, int own, int row, int k) {
        return tdb_bit_cast<Fragment>(load_run<Tile, RUN>(stage, own, row, k));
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

    template <bool IS_A> __device__ static int quarter_row(unsigned word) {
        return (IS_A ? word % 2 : word / 2) * 8;
    }

    template <bool IS_A> __device__ static int quarter_k(unsigned word) {
        return (IS_A ? word / 2 : word % 2) * DEPTH / 2;
    }

    template <class Tile, bool IS_A> __device__ static int lane_offset(unsigned lane, int row) {
        if (!Tile::K_MAJOR && sizeof(Input) == 1) {
            return Tile::offset(row + lane / 4, lane % 4 * 4);
        }
        return Tile::offset(row + quarter_row<IS_A>(lane / 8) + (Tile::K_MAJOR ? lane % 8 : 0),
                            quarter_k<IS_A>(lane / 8) + (Tile::K_MAJOR ? 0 : lane % 8));
    }

    // ldmatrix cannot transpose single bytes.
    template <class Tile, bool IS_A>
    __device__ static Fragment load(const Input *stage, int own, int row, int k) {
        Fragment fragment;
        if constexpr (Tile::K_MAJOR || sizeof(Input) == 2) {
            tdb_load_matrices<!Tile::K_MAJOR>(fragment.items,
                                              Tile::at(stage, own, Tile::offset(row, k)));
        } else {
#pragma unroll
            for (int word = 0; word < 4; word++) {
                fragment.items[word] = tdb_bit_cast<unsigned>(load_run<Tile, 4 / sizeof(Input)>(
                    stage, own, row + quarter_row<IS_A>(word), k + quarter_k<IS_A>(word)));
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
// Plain arithmetic: a lane has one or two rows of four columns. Its columns are neighbours only
// where they are neighbours in LDS, as lanes would otherwise meet in the same banks.
struct Unit {
    static constexpr int DEPTH = 4;
    static constexpr int UNROLL = 1;
    typedef Pack<Pack<Input, DEPTH>, 4> Fragment;
    typedef Sum Sums[SUMS_PER_LANE];

    template <class Tile, bool IS_A> __device__ static int lane_offset(unsigned lane, int first) {
        return Tile::offset(first + (IS_A ? row(lane, 0) : column(lane, 0)), 0);
    }

    template <class Tile, bool IS_A>
    __device__ static Fragment load(const Input *stage, int own, int first, int k) {
        Fragment fragment = {};
        if constexpr (!IS_A && !Tile::K_MAJOR) {
#pragma unroll
            for (int step = 0; step < DEPTH; step++) {
                const Pack<Input, 4> line =
                    *(const Pack<Input, 4> *)Tile::at(stage, own, Tile::offset(first, k + step));
#pragma unroll
                for (int item = 0; item < 4; item++) {
                    fragment.items[item].items[step] = line.items[item];
                }
            }
            return fragment;
        }
#pragma unroll
        for (int item = 0; item < (IS_A ? SUMS_PER_LANE / 4 : 4); item++) {
            const int step = IS_A ? row(0, 4 * item) : column(0, item);
            fragment.items[item] = load_run<Tile, DEPTH>(stage, own, first + step, k);
        }
        return fragment;
    }

    __device__ static void multiply(Sums &sums, const Fragment &a, const Fragment &b) {
#pragma unroll
        for (int each = 0; each < DEPTH * SUMS_PER_LANE; each++) {
            const int k = each / SUMS_PER_LANE;
            const int element = each % SUMS_PER_LANE;
            sums[element] +=
                tdb_widen(a.items[element / 4].items[k]) * tdb_widen(b.items[element % 4].items[k]);
        }
    }

    __device__ static int row(int lane, int element) {
        return lane / 4 + element / 4 * 8;
    }

    __device__ static int column(int lane, int element) {
        return TRANS_B ? lane % 4 + element % 4 * 4 : lane % 4 * 4 + element % 4;
    }
};
#endif
