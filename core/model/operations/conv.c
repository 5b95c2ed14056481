/* A 2-D convolution, in any of its three directions. */
#include "model/operations/convolution.h"

static const tdb_field fields[] = {TDB_CONV_FIELDS(0), TDB_CONV_OUTPUT_FIELDS(0)};

static tdb_status check(const tdb_problem *problem, tdb_error *error) {
    return tdb_conv_check(&problem->conv, TDB_FLAT, error);
}

static int64_t kernel_count(const tdb_problem *problem) {
    return tdb_conv_kernel_count(&problem->conv, TDB_FLAT);
}

static tdb_gemm_shape shape(const tdb_problem *problem, int64_t kernel) {
    return tdb_conv_shape(&problem->conv, TDB_FLAT, problem->conv.direction, kernel);
}

static double flops(const tdb_problem *problem) {
    return tdb_shape_flops(tdb_conv_shape(&problem->conv, TDB_FLAT, TDB_FORWARD, 0));
}

static double bytes(const tdb_problem *problem) {
    const tdb_conv_elements elements = tdb_conv_count_elements(&problem->conv, TDB_FLAT);
    return tdb_operand_bytes(problem, elements.filter, elements.input, elements.output);
}

const tdb_operation_info tdb_conv_operation = {
    .name = "conv",
    .aliases = "convolution conv2d",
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
