/* What all convolutions share: their fields in the plane, and their geometry. */
#ifndef TDB_MODEL_OPERATIONS_CONVOLUTION_H
#define TDB_MODEL_OPERATIONS_CONVOLUTION_H

#include "model/problem.h"

#define TDB_MAX_CONV_STEP ((int64_t)1 << 20)

#define TDB_LAYOUT(a, b, c, d, e, f)                                                               \
    ((int64_t)(a) | (int64_t)(b) << 8 | (int64_t)(c) << 16 | (int64_t)(d) << 24 |                  \
     (int64_t)(e) << 32 | (int64_t)(f) << 40)

/* `last` is the letter of a third axis, or 0. */
#define TDB_FILTER_LAYOUT(last) TDB_LAYOUT('G', 'N', 'C', '0', '1', last)
#define TDB_IMAGE_LAYOUT(last) TDB_LAYOUT('N', 'G', 'C', '0', '1', last)

// clang-format off
#define TDB_CONV_FIELDS(last) \
    TDB_FIELD("n",          SIZE,   conv.n,          "batch batchsize", .typical = 1), \
    TDB_FIELD("c",          SIZE,   conv.c,          "in_channels",     .typical = 64), \
    TDB_FIELD("h",          SIZE,   conv.h,          "in_h",            .typical = 56), \
    TDB_FIELD("w",          SIZE,   conv.w,          "in_w",            .typical = 56), \
    TDB_FIELD("k",          SIZE,   conv.k,          "out_channels",    .typical = 64), \
    TDB_FIELD("y",          SIZE,   conv.y,          "fil_h",           .typical = 3), \
    TDB_FIELD("x",          SIZE,   conv.x,          "fil_w",           .typical = 3), \
    TDB_FIELD("g",          SIZE,   conv.groups,     "groups group groupsize", .fallback = 1), \
    TDB_FIELD("pad_h",      AMOUNT, conv.pad_top,    "p PaddingH pad_top",  .typical = 1), \
    TDB_FIELD("pad_w",      AMOUNT, conv.pad_left,   "q PaddingW pad_left", .typical = 1), \
    TDB_FIELD("pad_bottom", AMOUNT, conv.pad_bottom, "PaddingBottom", .leader = offsetof(tdb_problem, conv.pad_top)), \
    TDB_FIELD("pad_right",  AMOUNT, conv.pad_right,  "PaddingRight",  .leader = offsetof(tdb_problem, conv.pad_left)), \
    TDB_FIELD("stride_h",   SIZE,   conv.stride_h,   "u conv_stride_h", .fallback = 1), \
    TDB_FIELD("stride_w",   SIZE,   conv.stride_w,   "v conv_stride_w", .fallback = 1), \
    TDB_FIELD("dilation_h", SIZE,   conv.dilation_h, "l",               .fallback = 1), \
    TDB_FIELD("dilation_w", SIZE,   conv.dilation_w, "j",               .fallback = 1), \
    TDB_FIELD("fil_layout", LAYOUT, conv.filter_layout, "FilterLayout", .fallback = TDB_FILTER_LAYOUT(last)), \
    TDB_FIELD("in_layout",  LAYOUT, conv.input_layout,  "InputLayout",  .fallback = TDB_IMAGE_LAYOUT(last))

/* The output fields of a convolution that is not fused with anything. */
#define TDB_CONV_OUTPUT_FIELDS(last) \
    TDB_FIELD("out_layout", LAYOUT, conv.output_layout, "OutputLayout", .fallback = TDB_IMAGE_LAYOUT(last)), \
    TDB_FIELD("direction",  CHOICE, conv.direction,     "dir",          .choices = tdb_conv_directions)
// clang-format on

extern const char tdb_conv_directions[];

/* Shorthands such as "pad". One may list fields that an operation lacks, which are skipped. */
extern const tdb_shorthand tdb_conv_shorthands[];

typedef struct {
    int64_t input, filter, stride, dilation, pad_before, pad_after;
} tdb_conv_axis;

/* The depth of a convolution in the plane. */
#define TDB_FLAT ((tdb_conv_axis){1, 1, 1, 1, 0, 0})

/* TDB_FLAT unless the problem is 3-D. */
tdb_conv_axis tdb_conv_depth(const tdb_problem *problem);
void tdb_conv_set_depth(tdb_problem *problem, tdb_conv_axis depth);

/* Below 1 when the filter does not fit the input. */
int64_t tdb_conv_output_size(tdb_conv_axis axis);

tdb_status tdb_conv_check(const tdb_conv *conv, tdb_conv_axis depth, tdb_error *error);

/* A strided backward-data pass runs as several kernels. */
int64_t tdb_conv_kernel_count(const tdb_conv *conv, tdb_conv_axis depth);

tdb_gemm_shape tdb_conv_shape(const tdb_conv *conv, tdb_conv_axis depth, int64_t direction,
                              int64_t kernel);

/* The elements of the three tensors. */
typedef struct {
    double filter, input, output;
} tdb_conv_elements;

tdb_conv_elements tdb_conv_count_elements(const tdb_conv *conv, tdb_conv_axis depth);

bool tdb_conv_resize(tdb_problem *problem, size_t number);

#endif
