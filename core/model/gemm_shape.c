#include "model/gemm_shape.h"

typedef struct {
    int64_t input, filter, stride, dilation, pad_before, pad_after;
} conv_axis;

static conv_axis axis_of(const tdb_conv *conv, tdb_axis axis) {
    if (axis == TDB_HEIGHT) {
        return (conv_axis){conv->h,          conv->y,       conv->stride_h,
                           conv->dilation_h, conv->pad_top, conv->pad_bottom};
    }
    return (conv_axis){conv->w,          conv->x,        conv->stride_w,
                       conv->dilation_w, conv->pad_left, conv->pad_right};
}

static int64_t output_size(conv_axis axis) {
    const int64_t slack =
        axis.input + axis.pad_before + axis.pad_after - axis.dilation * (axis.filter - 1) - 1;
    return slack < 0 ? 0 : slack / axis.stride + 1;
}

int64_t tdb_conv_output_size(const tdb_conv *conv, tdb_axis axis) {
    return output_size(axis_of(conv, axis));
}

/* Backward data splits the filter along an axis into this many interleaved parts. */
static int64_t phase_count(conv_axis axis) {
    int64_t divisor = axis.stride;
    for (int64_t rest = axis.dilation; rest != 0;) {
        const int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return axis.stride / divisor;
}

static int64_t taps_in_phase(conv_axis axis, int64_t phase) {
    return phase < axis.filter ? tdb_divide_up(axis.filter - phase, phase_count(axis)) : 0;
}

/* How many positions along an axis each backward-data kernel writes. */
static int64_t slice_length(conv_axis axis) {
    const int64_t extended =
        output_size(axis) + tdb_divide_up(axis.dilation * (axis.filter - 1), axis.stride);
    const int64_t skipped = axis.pad_before - axis.dilation * (phase_count(axis) - 1);
    const int64_t left = skipped > 0 ? skipped / axis.stride : 0;
    const int64_t reach = tdb_divide_up(axis.pad_before + axis.input - 1, axis.stride) + 1;
    const int64_t right = extended < reach ? extended : reach;
    return right > left ? right - left : 1;
}

static int64_t product_of_three(int64_t first, int64_t second, int64_t third) {
    return tdb_product_of(tdb_product_of(first, second), third);
}

static tdb_gemm_shape conv_shape(const tdb_conv *conv, int64_t direction, int64_t kernel) {
    const conv_axis height = axis_of(conv, TDB_HEIGHT);
    const conv_axis width = axis_of(conv, TDB_WIDTH);
    const int64_t c = conv->c / conv->groups;
    const int64_t k = conv->k / conv->groups;
    if (direction == TDB_BACKWARD_DATA) {
        const int64_t columns = phase_count(width);
        return (tdb_gemm_shape){
            .g = conv->groups,
            .m = c,
            .n = product_of_three(conv->n, slice_length(height), slice_length(width)),
            .k = product_of_three(k, taps_in_phase(height, kernel / columns),
                                  taps_in_phase(width, kernel % columns)),
        };
    }
    const int64_t window = product_of_three(c, conv->y, conv->x);
    const int64_t pixels = product_of_three(conv->n, output_size(height), output_size(width));
    return direction == TDB_FORWARD ? (tdb_gemm_shape){conv->groups, k, pixels, window}
                                    : (tdb_gemm_shape){conv->groups, k, window, pixels};
}

int64_t tdb_problem_kernel_count(const tdb_problem *problem) {
    if (problem->operation != TDB_CONV || problem->conv.direction != TDB_BACKWARD_DATA) {
        return 1;
    }
    return phase_count(axis_of(&problem->conv, TDB_HEIGHT)) *
           phase_count(axis_of(&problem->conv, TDB_WIDTH));
}

tdb_gemm_shape tdb_problem_shape(const tdb_problem *problem, int64_t kernel) {
    if (tdb_operation_has_conv(problem->operation)) {
        const int64_t direction =
            problem->operation == TDB_CONV ? problem->conv.direction : TDB_FORWARD;
        return conv_shape(&problem->conv, direction, kernel);
    }
    if (problem->operation == TDB_ATTENTION) {
        const tdb_attention *attention = &problem->attention;
        return (tdb_gemm_shape){tdb_product_of(attention->g, attention->num_heads_q),
                                attention->seq_len_k, attention->seq_len_q, attention->head_dim_qk};
    }
    if (tdb_operation_is_primitive(problem->operation)) {
        return (tdb_gemm_shape){1, problem->primitive.n, 1, 1};
    }
    return (tdb_gemm_shape){problem->gemm.g, problem->gemm.m, problem->gemm.n, problem->gemm.k};
}

double tdb_problem_flops(const tdb_problem *problem) {
    if (tdb_operation_is_primitive(problem->operation)) {
        return (double)problem->primitive.n;
    }
    tdb_gemm_shape shape = tdb_operation_has_conv(problem->operation)
                               ? conv_shape(&problem->conv, TDB_FORWARD, 0)
                               : tdb_problem_shape(problem, 0);
    if (problem->operation == TDB_ATTENTION) {
        const tdb_attention *attention = &problem->attention;
        const int64_t shared = tdb_product_of(attention->g, attention->num_heads_kv);
        shape.g = shared > shape.g ? shared : shape.g;
        shape.k += attention->head_dim_v;
    } else if (tdb_operation_is_fused(problem->operation)) {
        shape.k += problem->operation == TDB_GEMM_GEMM ? problem->gemm.o : problem->conv.o;
    }
    return 2 * (double)shape.g * (double)shape.m * (double)shape.n * (double)shape.k;
}

static int64_t round_up(int64_t size, int64_t tile) {
    const bool power_of_two = (tile & (tile - 1)) == 0;
    return power_of_two ? (size + tile - 1) & -tile : tdb_divide_up(size, tile) * tile;
}

int64_t tdb_tiling_padding(tdb_tiling tiling, tdb_gemm_shape shape) {
    if (!tdb_is_tile_size(tiling.m) || !tdb_is_tile_size(tiling.n) || !tdb_is_tile_size(tiling.k)) {
        return -1;
    }
    return product_of_three(round_up(shape.m, tiling.m), round_up(shape.n, tiling.n),
                            round_up(shape.k, tiling.k)) -
           shape.m * shape.n * shape.k;
}
