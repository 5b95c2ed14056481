/* Tests a solution against the conditions that can reject it. */
#include "libraries/hipblaslt/lookup/rules.h"

#define MAX_WORKGROUPS 16777216.0F
#define MAX_SPLIT_WORKSPACE ((int64_t)128 << 20)
#define BUFFER_BITS ((int64_t)8 << 32)

typedef struct {
    const tdb_blas_request *request;
    const tdb_gemm *gemm;
    const int64_t *size;
    const uint8_t *values;
    int32_t flags;
    int64_t split;
} trial;

static int64_t value_of(const trial *state, unsigned value) {
    return tdb_solution_get(state->values, 0, value);
}

/* A size that the build has yet to choose counts as 0. */
static int64_t size_of(const trial *state, unsigned value) {
    return value_of(state, value) > 0 ? value_of(state, value) : 0;
}

static unsigned bits_of(const trial *state, tdb_blas_matrix matrix) {
    static const uint8_t traits[] = {TDB_TRAIT_TYPE_A, TDB_TRAIT_TYPE_B, TDB_TRAIT_TYPE_C,
                                     TDB_TRAIT_TYPE_D};
    return tdb_trait_type_bits(state->request->traits[traits[matrix]]);
}

/* Whether an operand's tile dimension, and not K, is the contiguous one. */
static bool tile_is_contiguous(const trial *state, tdb_blas_matrix operand) {
    return (state->request->traits[TDB_TRAIT_OPERATION_A + operand] == 0) ==
           (operand == TDB_MATRIX_A);
}

static double thousandths_of_intensity(const trial *state) {
    const double m = (double)state->size[TDB_LOGIC_M];
    const double n = (double)state->size[TDB_LOGIC_N];
    const double k = (double)state->size[TDB_LOGIC_K];
    const double reads_c = state->gemm->blas.nonzero_beta;
    const double bits = m * k * bits_of(state, TDB_MATRIX_A) +
                        k * n * bits_of(state, TDB_MATRIX_B) +
                        m * n * (1 + reads_c) * bits_of(state, TDB_MATRIX_C);
    return 16000 * m * n * (k + reads_c) / bits;
}

static int64_t stride_of(const tdb_gemm *gemm, tdb_blas_matrix matrix, unsigned index) {
    if (index < 2) {
        return index == 0 ? 1 : tdb_leading_dimension(gemm, matrix);
    }
    return gemm->blas.strides[matrix] > 0 ? gemm->blas.strides[matrix]
                                          : tdb_packed_stride(gemm, matrix);
}

static bool holds(const trial *state, unsigned kind, unsigned index, int64_t bound) {
    switch (kind) {
    case TDB_SIZE_EQUAL:
        return state->size[index] == bound;
    case TDB_SIZE_ABOVE:
        return state->size[index] > bound;
    case TDB_SIZE_BELOW:
        return state->size[index] < bound;
    case TDB_SIZE_MULTIPLE:
        return bound <= 1 || state->size[index] % bound == 0;
    case TDB_INTENSITY_FROM:
        return thousandths_of_intensity(state) >= (double)bound;
    case TDB_INTENSITY_UP_TO:
        return thousandths_of_intensity(state) <= (double)bound;
    default:
        return stride_of(state->gemm, kind - TDB_STRIDE_EQUAL, index) == bound;
    }
}

static tdb_verdict judge_conditions(const trial *state, const tdb_logic_table *file,
                                    uint32_t solution) {
    for (unsigned each = 0; each < 3; each++) {
        const unsigned column = each < 2 ? each : TDB_LOGIC_K;
        const int64_t multiple = value_of(state, TDB_SOLUTION_MULTIPLE_M + each);
        if (!holds(state, TDB_SIZE_MULTIPLE, column, multiple)) {
            return (tdb_verdict){TDB_REJECT_CONDITION + TDB_SIZE_MULTIPLE, column, multiple};
        }
    }
    const int32_t first = solution == 0 ? 0
                                        : tdb_solution_get(file->solutions.bytes, solution - 1,
                                                           TDB_SOLUTION_CONDITIONS_END);
    for (int32_t next = first; next < value_of(state, TDB_SOLUTION_CONDITIONS_END); next++) {
        const uint8_t *condition = file->conditions.bytes + (size_t)next * TDB_CONDITION_SIZE;
        const int64_t bound = (int64_t)tdb_load_u64(condition + 2);
        if (!holds(state, condition[0], condition[1], bound)) {
            return (tdb_verdict){TDB_REJECT_CONDITION + condition[0], condition[1], bound};
        }
    }
    return (tdb_verdict){TDB_ACCEPTED, 0, 0};
}

/* Upstream counts in single precision. */
static float tile_count(const trial *state, unsigned side) {
    const int64_t tile = size_of(state, TDB_SOLUTION_TILE_M + side);
    const float exact = tile > 0 ? (float)state->size[side] / (float)tile : 1;
    const float whole = (float)(int64_t)exact;
    return whole < exact ? whole + 1 : whole;
}

static tdb_verdict judge_sizes(const trial *state) {
    for (tdb_blas_matrix operand = TDB_MATRIX_A; operand <= TDB_MATRIX_B; operand++) {
        const int64_t width = value_of(state, TDB_SOLUTION_READ_WIDTH_A + operand);
        if (tile_is_contiguous(state, operand) && state->size[operand] < width) {
            return (tdb_verdict){TDB_REJECT_READ_WIDTH, operand, width};
        }
    }
    const bool streams = value_of(state, TDB_SOLUTION_STREAM_K) != 0;
    const int64_t least_k = tdb_product_of(32, state->split > 1 ? state->split : 0);
    if ((state->flags & TDB_ACCUMULATES) != 0 && !streams && state->size[TDB_LOGIC_K] < least_k) {
        return (tdb_verdict){TDB_REJECT_SHALLOW_SPLIT, TDB_LOGIC_K, least_k};
    }
    const float workgroups = tile_count(state, TDB_LOGIC_M) * tile_count(state, TDB_LOGIC_N) *
                             (float)(state->split > 1 ? state->split : 1) *
                             (float)state->size[TDB_LOGIC_BATCH];
    if ((state->flags & TDB_COUNTS_WORKGROUPS) != 0 && !streams && workgroups > MAX_WORKGROUPS) {
        return (tdb_verdict){TDB_REJECT_WORKGROUPS, 0, 0};
    }
    return (tdb_verdict){TDB_ACCEPTED, 0, 0};
}

/* Whether a tile of the matrix lies within the 4 GiB that a buffer instruction reaches. */
static bool is_within_reach(const trial *state, tdb_blas_matrix matrix) {
    int64_t lines = size_of(state, TDB_SOLUTION_TILE_N);
    int64_t shift = 0;
    if (matrix <= TDB_MATRIX_B) {
        const bool is_contiguous = tile_is_contiguous(state, matrix);
        const int64_t width = size_of(state, TDB_SOLUTION_READ_WIDTH_A + matrix);
        lines = size_of(state, is_contiguous ? TDB_SOLUTION_DEPTH : TDB_SOLUTION_TILE_M + matrix);
        shift =
            is_contiguous && value_of(state, TDB_SOLUTION_MULTIPLE_M + matrix) < width ? width : 0;
    }
    const int64_t elements = tdb_product_of(tdb_leading_dimension(state->gemm, matrix), lines);
    return elements < BUFFER_BITS && (elements + shift) * bits_of(state, matrix) < BUFFER_BITS;
}

static tdb_verdict judge_offsets(const trial *state) {
    for (tdb_blas_matrix matrix = TDB_MATRIX_A; matrix < TDB_MATRIX_COUNT; matrix++) {
        const bool is_buffered =
            (state->flags & (matrix == TDB_MATRIX_D ? TDB_BUFFER_STORE : TDB_BUFFER_LOAD)) != 0;
        const bool is_used = matrix != TDB_MATRIX_C || state->gemm->blas.nonzero_beta;
        if (is_buffered && is_used && !is_within_reach(state, matrix)) {
            return (tdb_verdict){TDB_REJECT_OFFSET, matrix, 0};
        }
    }
    return (tdb_verdict){TDB_ACCEPTED, 0, 0};
}

static tdb_verdict judge_workspace(const trial *state) {
    const tdb_hipblaslt_options *options = state->request->options;
    const tdb_blas *blas = &state->gemm->blas;
    const int64_t elements = tdb_product_of(state->size[TDB_LOGIC_M] * state->size[TDB_LOGIC_N],
                                            state->size[TDB_LOGIC_BATCH]);
    const int64_t copies = state->split > 1 ? state->split : 0;
    int64_t bytes =
        tdb_product_of(tdb_product_of(elements, copies), size_of(state, TDB_SOLUTION_WORKSPACE_C));
    if (bytes > MAX_SPLIT_WORKSPACE) {
        return (tdb_verdict){TDB_REJECT_WORKSPACE, 0, bytes};
    }
    if (bytes > 0 && blas->gradient && blas->bias != 0 && blas->bias_source != 0) {
        bytes += state->size[blas->bias_source - 1] * copies *
                 size_of(state, TDB_SOLUTION_WORKSPACE_BIAS);
    }
    const bool fits = !options->has_workspace || (uint64_t)bytes <= options->workspace_bytes;
    return (tdb_verdict){fits ? TDB_ACCEPTED : TDB_REJECT_WORKSPACE, 1, bytes};
}

static tdb_verdict judge_device(const trial *state) {
    const int64_t xcc = value_of(state, TDB_SOLUTION_XCC);
    const int64_t group = value_of(state, TDB_SOLUTION_XCC_GROUP);
    const int64_t cus = group == -1 ? state->request->likely_cus : group;
    if (!tdb_xcc_suits(xcc, cus)) {
        return (tdb_verdict){TDB_REJECT_XCC, (uint32_t)cus, xcc};
    }
    const int64_t split = value_of(state, TDB_SOLUTION_SPLIT);
    const bool is_atomic =
        ((split > 1 || split == -1) && (state->flags & TDB_MULTIPLE_BUFFER) == 0) ||
        (state->flags & TDB_STREAM_K_ATOMIC) != 0;
    const bool is_refused = is_atomic && state->request->options->deterministic;
    return (tdb_verdict){is_refused ? TDB_REJECT_DETERMINISM : TDB_ACCEPTED, 0, 0};
}

tdb_verdict tdb_judge_solution(const tdb_logic_table *file, uint32_t solution,
                               const tdb_blas_request *request) {
    trial state = {request, &request->problem->gemm, request->size,
                   .values =
                       file->solutions.bytes + (size_t)solution * 4 * TDB_SOLUTION_VALUE_COUNT};
    state.flags = (int32_t)value_of(&state, TDB_SOLUTION_FLAGS);
    state.split = state.gemm->blas.split_k > 0 ? state.gemm->blas.split_k
                                               : value_of(&state, TDB_SOLUTION_SPLIT);
    tdb_verdict verdict = judge_conditions(&state, file, solution);
    verdict = verdict.rejection != TDB_ACCEPTED ? verdict : judge_sizes(&state);
    verdict = verdict.rejection != TDB_ACCEPTED ? verdict : judge_device(&state);
    verdict = verdict.rejection != TDB_ACCEPTED ? verdict : judge_offsets(&state);
    return verdict.rejection != TDB_ACCEPTED ? verdict : judge_workspace(&state);
}
