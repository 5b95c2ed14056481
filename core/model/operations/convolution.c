/* The geometry of a convolution with two or three axes, as an implicit GEMM. */
#include "model/operations/convolution.h"

#include <inttypes.h>

const char tdb_conv_directions[] = "fwd forward 1, "
                                   "bwd bwd_data backward_data 2, "
                                   "wrw bwd_weight backward_weight 4";

const tdb_shorthand tdb_conv_shorthands[] = {
    {"layout", "fil_layout in_layout out_layout"},
    {"pad padding", "pad_d pad_h pad_w"},
    {"stride", "stride_d stride_h stride_w"},
    {"dilation", "dilation_d dilation_h dilation_w"},
    {0},
};

enum {
    AXIS_COUNT = 3
};

/* The axes of a convolution, starting with the one that changes fastest. */
typedef struct {
    tdb_conv_axis each[AXIS_COUNT];
} conv_axes;

static conv_axes axes_of(const tdb_conv *conv, tdb_conv_axis depth) {
    return (conv_axes){{
        {conv->w, conv->x, conv->stride_w, conv->dilation_w, conv->pad_left, conv->pad_right},
        {conv->h, conv->y, conv->stride_h, conv->dilation_h, conv->pad_top, conv->pad_bottom},
        depth,
    }};
}

int64_t tdb_conv_output_size(tdb_conv_axis axis) {
    const int64_t slack =
        axis.input + axis.pad_before + axis.pad_after - axis.dilation * (axis.filter - 1) - 1;
    return slack < 0 ? 0 : slack / axis.stride + 1;
}

/* Backward data splits the filter along an axis into this many interleaved parts. */
static int64_t phase_count(tdb_conv_axis axis) {
    int64_t divisor = axis.stride;
    for (int64_t rest = axis.dilation; rest != 0;) {
        const int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return axis.stride / divisor;
}

/* How many positions along an axis each backward-data kernel writes. */
static int64_t slice_length(tdb_conv_axis axis) {
    const int64_t extended =
        tdb_conv_output_size(axis) + tdb_divide_up(axis.dilation * (axis.filter - 1), axis.stride);
    const int64_t skipped = axis.pad_before - axis.dilation * (phase_count(axis) - 1);
    const int64_t left = skipped > 0 ? skipped / axis.stride : 0;
    const int64_t reach = tdb_divide_up(axis.pad_before + axis.input - 1, axis.stride) + 1;
    const int64_t right = extended < reach ? extended : reach;
    return right > left ? right - left : 1;
}

tdb_status tdb_conv_check(const tdb_conv *conv, tdb_conv_axis depth, tdb_error *error) {
    if (conv->c % conv->groups != 0 || conv->k % conv->groups != 0) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "c=%" PRId64 " and k=%" PRId64 " are totals over all groups, so both must "
                        "be multiples of g=%" PRId64,
                        conv->c, conv->k, conv->groups);
    }
    const conv_axes axes = axes_of(conv, depth);
    for (const tdb_conv_axis *axis = axes.each; axis < axes.each + AXIS_COUNT; axis++) {
        if (axis->filter > TDB_MAX_CONV_STEP || axis->stride > TDB_MAX_CONV_STEP ||
            axis->dilation > TDB_MAX_CONV_STEP) {
            return TDB_FAIL(error, TDB_ERROR_LIMIT,
                            "a filter size, stride or dilation is past the limit of 2^20");
        }
    }
    for (const tdb_conv_axis *axis = axes.each; axis < axes.each + AXIS_COUNT; axis++) {
        if (tdb_conv_output_size(*axis) < 1) {
            return TDB_FAIL(error, TDB_ERROR_INPUT, "the filter is larger than the padded input");
        }
    }
    return TDB_OK;
}

int64_t tdb_conv_kernel_count(const tdb_conv *conv, tdb_conv_axis depth) {
    const conv_axes axes = axes_of(conv, depth);
    int64_t count = 1;
    for (size_t axis = 0; conv->direction == TDB_BACKWARD_DATA && axis < AXIS_COUNT; axis++) {
        count *= phase_count(axes.each[axis]);
    }
    return count;
}

static tdb_gemm_shape backward_data_shape(const tdb_conv *conv, const conv_axes *axes,
                                          int64_t kernel) {
    tdb_gemm_shape shape = {conv->groups, conv->c / conv->groups, conv->n, conv->k / conv->groups};
    for (const tdb_conv_axis *axis = axes->each; axis < axes->each + AXIS_COUNT; axis++) {
        const int64_t phases = phase_count(*axis);
        const int64_t phase = kernel % phases;
        const int64_t taps = phase < axis->filter ? tdb_divide_up(axis->filter - phase, phases) : 0;
        shape.n = tdb_product_of(shape.n, slice_length(*axis));
        shape.k = tdb_product_of(shape.k, taps);
        kernel /= phases;
    }
    return shape;
}

tdb_gemm_shape tdb_conv_shape(const tdb_conv *conv, tdb_conv_axis depth, int64_t direction,
                              int64_t kernel) {
    const conv_axes axes = axes_of(conv, depth);
    if (direction == TDB_BACKWARD_DATA) {
        return backward_data_shape(conv, &axes, kernel);
    }
    int64_t window = conv->c / conv->groups;
    int64_t pixels = conv->n;
    for (const tdb_conv_axis *axis = axes.each; axis < axes.each + AXIS_COUNT; axis++) {
        window = tdb_product_of(window, axis->filter);
        pixels = tdb_product_of(pixels, tdb_conv_output_size(*axis));
    }
    const int64_t filters = conv->k / conv->groups;
    return direction == TDB_FORWARD ? (tdb_gemm_shape){conv->groups, filters, pixels, window}
                                    : (tdb_gemm_shape){conv->groups, filters, window, pixels};
}

tdb_conv_elements tdb_conv_count_elements(const tdb_conv *conv, tdb_conv_axis depth) {
    const tdb_gemm_shape shape = tdb_conv_shape(conv, depth, TDB_FORWARD, 0);
    const double positions = (double)depth.input * (double)conv->h * (double)conv->w;
    return (tdb_conv_elements){.filter = (double)conv->k * (double)shape.k,
                               .input = (double)conv->n * (double)conv->c * positions,
                               .output = (double)conv->k * (double)shape.n};
}

bool tdb_conv_resize(tdb_problem *problem, size_t number) {
    static const int64_t batches[] = {1, 32};
    static const struct layer {
        int64_t channels, filters, side, window;
    } layers[] = {
        {3, 64, 224, 7}, {64, 64, 56, 3}, {128, 256, 28, 3}, {100, 1000, 9, 1}, {512, 2048, 7, 1}};
    const struct layer layer = TDB_TAKE_COORDINATE(&number, layers);
    tdb_conv *conv = &problem->conv;
    conv->c = layer.channels;
    conv->k = layer.filters;
    conv->h = conv->w = layer.side;
    conv->y = conv->x = layer.window;
    conv->pad_top = conv->pad_left = conv->pad_bottom = conv->pad_right = layer.window / 2;
    conv->n = TDB_TAKE_COORDINATE(&number, batches);
    return number == 0;
}
