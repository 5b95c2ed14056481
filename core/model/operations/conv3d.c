/* A 3-D convolution: a 2-D one with a depth. In its layouts 0 is depth, 1 height and 2 width. */
#include "model/operations/convolution.h"

/* Places among the problem's named values. */
enum {
    DEPTH,
    FILTER,
    STRIDE,
    DILATION,
    PAD_FRONT,
    PAD_BACK,
};

// clang-format off
static const tdb_field fields[] = {
    TDB_CONV_FIELDS('2'),
    TDB_FIELD("d",          SIZE,   named[DEPTH],     "in_d",               .typical = 16),
    TDB_FIELD("z",          SIZE,   named[FILTER],    "fil_d",              .typical = 3),
    TDB_FIELD("pad_d",      AMOUNT, named[PAD_FRONT], "PaddingD pad_front", .typical = 1),
    TDB_FIELD("pad_back",   AMOUNT, named[PAD_BACK],  "PaddingBack", .leader = offsetof(tdb_problem, named[PAD_FRONT])),
    TDB_FIELD("stride_d",   SIZE,   named[STRIDE],    "conv_stride_d",      .fallback = 1),
    TDB_FIELD("dilation_d", SIZE,   named[DILATION],  "",                   .fallback = 1),
    TDB_CONV_OUTPUT_FIELDS('2'),
};
// clang-format on

tdb_conv_axis tdb_conv_depth(const tdb_problem *problem) {
    const int64_t *named = problem->named;
    if (problem->operation != TDB_CONV3D) {
        return TDB_FLAT;
    }
    return (tdb_conv_axis){named[DEPTH],    named[FILTER],    named[STRIDE],
                           named[DILATION], named[PAD_FRONT], named[PAD_BACK]};
}

void tdb_conv_set_depth(tdb_problem *problem, tdb_conv_axis depth) {
    int64_t *named = problem->named;
    named[DEPTH] = depth.input;
    named[FILTER] = depth.filter;
    named[STRIDE] = depth.stride;
    named[DILATION] = depth.dilation;
    named[PAD_FRONT] = depth.pad_before;
    named[PAD_BACK] = depth.pad_after;
}

static tdb_status check(const tdb_problem *problem, tdb_error *error) {
    return tdb_conv_check(&problem->conv, tdb_conv_depth(problem), error);
}

static int64_t kernel_count(const tdb_problem *problem) {
    return tdb_conv_kernel_count(&problem->conv, tdb_conv_depth(problem));
}

static tdb_gemm_shape shape(const tdb_problem *problem, int64_t kernel) {
    return tdb_conv_shape(&problem->conv, tdb_conv_depth(problem), problem->conv.direction, kernel);
}

static double flops(const tdb_problem *problem) {
    return tdb_shape_flops(tdb_conv_shape(&problem->conv, tdb_conv_depth(problem), TDB_FORWARD, 0));
}

static double bytes(const tdb_problem *problem) {
    const tdb_conv_elements elements =
        tdb_conv_count_elements(&problem->conv, tdb_conv_depth(problem));
    return tdb_operand_bytes(problem, elements.filter, elements.input, elements.output);
}

const tdb_operation_info tdb_conv3d_operation = {
    .name = "conv3d",
    .aliases = "convolution3d",
    .help = "d is the input's depth, and z the filter's. Layouts are such as NCDHW and NDHWC.",
    .types = TDB_MATRIX_TYPES,
    .fields = fields,
    .field_count = TDB_COUNT(fields),
    .shorthands = tdb_conv_shorthands,
    .map_axes = {"c", "k"},
    .shape = shape,
    .flops = flops,
    .bytes = bytes,
    .check = check,
    .kernel_count = kernel_count,
    .resize = tdb_conv_resize,
};
