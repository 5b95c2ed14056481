/* Tests a request against stored conditions. */
#include "libraries/hipblaslt/lookup/conditions.h"

#include "support/order.h"

#define MAX_WORKGROUPS 16777216.0F
#define MAX_SYNCHRONIZER 409600.0
#define MAX_WORK_ITEMS 4294967296.0
#define MAX_SPLIT_WORKSPACE ((int64_t)128 << 20)
#define BUFFER_BITS ((int64_t)8 << 32)

static int64_t low_half(int64_t pair) {
    return (int32_t)(uint32_t)pair;
}

static int64_t high_half(int64_t pair) {
    return (int32_t)(uint32_t)((uint64_t)pair >> 32);
}

/* A size that the build has yet to choose counts as 0. */
static int64_t at_least(int64_t least, int64_t value) {
    return value > least ? value : least;
}

static tdb_verdict verdict_of(bool holds, unsigned kind, unsigned index, int64_t bound) {
    return (tdb_verdict){holds ? TDB_ACCEPTED : TDB_REJECT_CONDITION + kind, index, bound};
}

static unsigned bits_of(const tdb_blas_request *request, tdb_blas_matrix matrix) {
    static const uint8_t traits[] = {TDB_TRAIT_TYPE_A, TDB_TRAIT_TYPE_B, TDB_TRAIT_TYPE_C,
                                     TDB_TRAIT_TYPE_D};
    return tdb_trait_type_bits(request->traits[traits[matrix]]);
}

static double thousandths_of_intensity(const tdb_blas_request *request) {
    const double m = (double)request->size[TDB_LOGIC_M];
    const double n = (double)request->size[TDB_LOGIC_N];
    const double k = (double)request->size[TDB_LOGIC_K];
    const double reads_c = request->reads_c;
    const double bits = m * k * bits_of(request, TDB_MATRIX_A) +
                        k * n * bits_of(request, TDB_MATRIX_B) +
                        m * n * (1 + reads_c) * bits_of(request, TDB_MATRIX_C);
    return 16000 * m * n * (k + reads_c) / bits;
}

static int64_t stride_of(const tdb_gemm *gemm, tdb_blas_matrix matrix, unsigned index) {
    if (index < 2) {
        return index == 0 ? 1 : tdb_leading_dimension(gemm, matrix);
    }
    return tdb_batch_stride(gemm, matrix);
}

/* Whether a tile of the matrix lies within the 4 GiB that a buffer instruction reaches. */
static bool is_within_reach(const tdb_blas_request *request, tdb_blas_matrix matrix,
                            int64_t value) {
    const int64_t leading = tdb_leading_dimension(&request->problem->gemm, matrix);
    const int64_t elements = tdb_product_of(leading, at_least(0, low_half(value)));
    return (matrix == TDB_MATRIX_C && !request->reads_c) ||
           (elements < BUFFER_BITS &&
            (elements + high_half(value)) * bits_of(request, matrix) < BUFFER_BITS);
}

/* Upstream counts in single precision. */
static float tiles_along(tdb_trial trial, unsigned side) {
    const int64_t tile = tdb_trial_value(trial, TDB_SOLUTION_TILE_M + side);
    const float exact = tile > 0 ? (float)trial.request->size[side] / (float)tile : 1;
    const float whole = (float)(int64_t)exact;
    return whole < exact ? whole + 1 : whole;
}

static float tile_count(tdb_trial trial) {
    return tiles_along(trial, TDB_LOGIC_M) * tiles_along(trial, TDB_LOGIC_N);
}

static float workgroup_count(tdb_trial trial, int64_t own_split) {
    return tile_count(trial) * (float)at_least(1, tdb_trial_split(trial, own_split)) *
           (float)trial.request->size[TDB_LOGIC_BATCH];
}

static bool launch_fits(tdb_trial trial) {
    double items = workgroup_count(trial, tdb_trial_value(trial, TDB_SOLUTION_SPLIT));
    for (unsigned side = 0; side < 3; side++) {
        items *= (double)tdb_trial_value(trial, TDB_SOLUTION_WORKGROUP + side);
    }
    return tdb_trial_value(trial, TDB_SOLUTION_STREAM_K) != 0 || items < MAX_WORK_ITEMS;
}

static bool synchronizer_fits(tdb_trial trial, bool counts_batch, int64_t for_each_tile) {
    const double batch = counts_batch ? (double)trial.request->size[TDB_LOGIC_BATCH] : 1;
    return tile_count(trial) * (double)for_each_tile * batch <= MAX_SYNCHRONIZER;
}

static int64_t workspace_of_copy(tdb_trial trial, bool has_whole_tiles) {
    const int64_t *size = trial.request->size;
    int64_t bytes = at_least(0, tdb_trial_value(trial, TDB_SOLUTION_WORKSPACE_C));
    for (unsigned side = TDB_LOGIC_M; side <= TDB_LOGIC_N; side++) {
        const int64_t tile =
            has_whole_tiles ? at_least(1, tdb_trial_value(trial, TDB_SOLUTION_TILE_M + side)) : 1;
        bytes = tdb_product_of(bytes, tdb_divide_up(size[side], tile) * tile);
    }
    return tdb_product_of(bytes, size[TDB_LOGIC_BATCH]);
}

/* The gradient of a bias is summed in the workspace too. */
static int64_t workspace_of_bias(tdb_trial trial, int64_t copies) {
    const tdb_blas *blas = &trial.request->problem->gemm.blas;
    if (!blas->gradient || blas->bias == 0 || blas->bias_source == 0) {
        return 0;
    }
    return tdb_product_of(tdb_product_of(trial.request->size[blas->bias_source - 1], copies),
                          at_least(0, tdb_trial_value(trial, TDB_SOLUTION_WORKSPACE_BIAS)));
}

/* With no split, the gradient of a bias of D is summed from a copy of D in the compute type. */
static int64_t workspace_of_unsplit(const tdb_blas_request *request) {
    const tdb_blas *blas = &request->problem->gemm.blas;
    const int64_t *size = request->size;
    if (!blas->gradient || blas->bias == 0 || blas->bias_source != 0) {
        return 0;
    }
    const int64_t bytes = tdb_trait_type_bits(request->traits[TDB_TRAIT_COMPUTE]) / 8;
    return tdb_product_of(tdb_product_of(size[TDB_LOGIC_M], size[TDB_LOGIC_N]),
                          tdb_product_of(size[TDB_LOGIC_BATCH], bytes));
}

/* A rejection has index 0 for the fixed limit, and 1 for the caller's workspace. */
static tdb_verdict judge_workspace(tdb_trial trial, tdb_workspace_rule rule) {
    const uint64_t room = trial.request->workspace;
    if (rule == TDB_WORKSPACE_OF_ROCBLAS) {
        const int64_t bytes = workspace_of_copy(trial, false);
        return verdict_of((uint64_t)bytes <= room, TDB_WORKSPACE_FITS, 1, bytes);
    }
    const int64_t copies = tdb_trial_split(trial, tdb_trial_value(trial, TDB_SOLUTION_SPLIT));
    const int64_t bare = copies > 1 ? tdb_product_of(workspace_of_copy(trial, false), copies) : 0;
    if (bare == 0) {
        const int64_t bytes = workspace_of_unsplit(trial.request);
        return verdict_of((uint64_t)bytes <= room, TDB_WORKSPACE_FITS, 1, bytes);
    }
    if (bare > MAX_SPLIT_WORKSPACE) {
        return verdict_of(false, TDB_WORKSPACE_FITS, 0, bare);
    }
    const uint64_t bytes =
        (uint64_t)tdb_product_of(workspace_of_copy(trial, rule == TDB_WORKSPACE_IN_TILES), copies) +
        (uint64_t)workspace_of_bias(trial, copies);
    return verdict_of(bytes <= room, TDB_WORKSPACE_FITS, 1, (int64_t)(bytes & INT64_MAX));
}

static tdb_verdict judge_depth(tdb_trial trial, int64_t value) {
    const int64_t split = tdb_trial_split(trial, high_half(value));
    const int64_t least = split > 1 ? tdb_product_of(at_least(0, low_half(value)), split) : 0;
    return verdict_of(trial.request->size[TDB_LOGIC_K] >= least, TDB_SPLIT_DEPTH, 0, least);
}

static tdb_verdict judge_xcc(const tdb_blas_request *request, int64_t value) {
    const int64_t cus = high_half(value) == -1 ? request->likely_cus : high_half(value);
    return verdict_of(tdb_xcc_suits(low_half(value), cus), TDB_XCC_SUITS, (uint32_t)cus,
                      low_half(value));
}

static int64_t factor_of(const tdb_blas_request *request, bool is_beta) {
    if (!is_beta) {
        return request->size[TDB_LOGIC_K] == 0 ? TDB_FACTOR_ZERO : TDB_FACTOR_ONE;
    }
    return request->reads_c ? request->problem->named[TDB_GEMM_BETA_VALUE] : TDB_FACTOR_ZERO;
}

/* The gradient of an activation has the bit eight places above it. */
static bool takes_activation(const tdb_blas *blas, uint64_t activations) {
    return blas->activation == 0 ||
           (activations >> (blas->activation + 8 * blas->gradient) & 1) != 0;
}

/* Every gfx950 falls back to the first id. */
static bool is_chip(const tdb_blas_request *request, int64_t id) {
    return (tdb_chip_bit((uint64_t)id) & (request->chip | 1)) != 0;
}

static bool call_holds(const tdb_blas_request *request, unsigned kind, unsigned index,
                       int64_t value) {
    const tdb_blas *blas = &request->problem->gemm.blas;
    switch (kind) {
    case TDB_TRAIT_SERVES:
        return tdb_request_takes(request, index, (uint8_t)value);
    case TDB_MODE_IS:
        return tdb_request_has_mode(request, index) == (value != 0);
    case TDB_BIAS_TYPE_IN:
        return tdb_request_takes_biases(request, (uint32_t)value);
    case TDB_BIAS_SOURCE_IN:
        return request->bias == 0 || ((uint64_t)value >> blas->bias_source & 1) != 0;
    case TDB_ACTIVATION_IN:
        return takes_activation(blas, (uint64_t)value);
    case TDB_ARCH_IS:
        return tdb_arch_key(tdb_text_of(request->arch)) == value;
    case TDB_CUS_EQUAL:
        return request->cus != 0 && request->likely_cus == value;
    case TDB_CHIP_IS:
        return is_chip(request, value);
    default:
        return value != 0;
    }
}

static bool size_holds(tdb_trial trial, unsigned kind, unsigned index, int64_t value) {
    const tdb_blas_request *request = trial.request;
    const tdb_gemm *gemm = &request->problem->gemm;
    switch (kind) {
    case TDB_SIZE_EQUAL:
        return request->size[index] == value;
    case TDB_SIZE_ABOVE:
        return request->size[index] > value;
    case TDB_SIZE_BELOW:
        return request->size[index] < value;
    case TDB_SIZE_MULTIPLE:
        return value <= 1 || request->size[index] % value == 0;
    case TDB_INTENSITY_FROM:
        return thousandths_of_intensity(request) >= (double)value;
    case TDB_INTENSITY_UP_TO:
        return thousandths_of_intensity(request) <= (double)value;
    case TDB_WITHIN_REACH:
        return is_within_reach(request, index, value);
    case TDB_WORKGROUP_COUNT:
        return workgroup_count(trial, value) <= MAX_WORKGROUPS;
    case TDB_SYNCHRONIZER_FITS:
        return synchronizer_fits(trial, index != 0, value);
    case TDB_LAUNCH_FITS:
        return launch_fits(trial);
    case TDB_SAME_STRIDES:
        return stride_of(gemm, TDB_MATRIX_C, index) == stride_of(gemm, TDB_MATRIX_D, index);
    case TDB_FACTOR_IS:
        return factor_of(request, index != 0) == value;
    default:
        return kind < TDB_INTENSITY_FROM &&
               stride_of(gemm, kind - TDB_STRIDE_EQUAL, index) == value;
    }
}

tdb_verdict tdb_judge_condition(tdb_trial trial, unsigned kind, unsigned index, int64_t value) {
    if (kind >= TDB_CONSTANT) {
        return verdict_of(call_holds(trial.request, kind, index, value), kind, index, value);
    }
    switch (kind) {
    case TDB_SPLIT_DEPTH:
        return judge_depth(trial, value);
    case TDB_XCC_SUITS:
        return judge_xcc(trial.request, value);
    case TDB_WORKSPACE_FITS:
        return judge_workspace(trial, index);
    case TDB_UNKNOWN_CONDITION:
        return (tdb_verdict){TDB_UNDECIDED, 0, value};
    default:
        return verdict_of(size_holds(trial, kind, index, value), kind, index, value);
    }
}

static tdb_verdict judge_row(tdb_trial trial, const uint8_t *row) {
    return tdb_judge_condition(trial, row[0], row[1], (int64_t)tdb_load_u64(row + 2));
}

/* Two bits each. In this order, "both" is the lesser and "either" the greater. */
enum {
    IS_FALSE,
    IS_OPEN,
    IS_TRUE,
};

static tdb_verdict judge_group(tdb_trial trial, const uint8_t *row, const uint8_t *end) {
    tdb_verdict undecided = {TDB_UNDECIDED, 0, -1};
    uint64_t stack = 0;
    for (; row < end; row += TDB_CONDITION_SIZE) {
        const uint64_t top = stack & 3;
        const uint64_t second = stack >> 2 & 3;
        if (row[0] == TDB_NOT) {
            stack = stack - top + (IS_TRUE - top);
        } else if (row[0] == TDB_BOTH || row[0] == TDB_EITHER) {
            stack = stack >> 4 << 2 | ((top < second) == (row[0] == TDB_BOTH) ? top : second);
        } else {
            const tdb_verdict verdict = judge_row(trial, row);
            const bool is_open = verdict.rejection == TDB_UNDECIDED;
            undecided = is_open ? verdict : undecided;
            stack = stack << 2 | (verdict.rejection == TDB_ACCEPTED ? IS_TRUE : is_open);
        }
    }
    return (stack & 3) == IS_OPEN ? undecided : verdict_of((stack & 3) == IS_TRUE, TDB_GROUP, 0, 0);
}

tdb_verdict tdb_judge_conditions(tdb_trial trial, tdb_bytes rows) {
    tdb_verdict result = {TDB_ACCEPTED, 0, 0};
    const uint8_t *end = rows.bytes + rows.size;
    for (const uint8_t *next = rows.bytes; next < end;) {
        const uint8_t *row = next;
        next += TDB_CONDITION_SIZE;
        if (row[0] == TDB_GROUP) {
            const size_t left = (size_t)(end - next) / TDB_CONDITION_SIZE;
            next += tdb_smaller(tdb_load_u32(row + 2), left) * TDB_CONDITION_SIZE;
        }
        const tdb_verdict verdict = row[0] == TDB_GROUP
                                        ? judge_group(trial, row + TDB_CONDITION_SIZE, next)
                                        : judge_row(trial, row);
        if (verdict.rejection == TDB_UNDECIDED) {
            result = verdict;
        } else if (verdict.rejection != TDB_ACCEPTED) {
            return verdict;
        }
    }
    return result;
}
