/* A forward 2-D convolution and a product in one kernel, whose result has `o` channels. */
#include "model/operations/convolution.h"

static const tdb_field fields[] = {
    TDB_CONV_FIELDS(0),
    TDB_FIELD("o", SIZE, conv.o, "gemmO", .typical = 64),
    TDB_FIELD("transC", FLAG, conv.trans_c, ""),
    TDB_FIELD("transO", FLAG, conv.trans_o, ""),
};

static tdb_status check(const tdb_problem *problem, tdb_error *error) {
    return tdb_conv_check(&problem->conv, TDB_FLAT, error);
}

static tdb_gemm_shape shape(const tdb_problem *problem, int64_t kernel) {
    return tdb_conv_shape(&problem->conv, TDB_FLAT, TDB_FORWARD, kernel);
}

static double flops(const tdb_problem *problem) {
    tdb_gemm_shape both = shape(problem, 0);
    both.k += problem->conv.o;
    return tdb_shape_flops(both);
}

static double bytes(const tdb_problem *problem) {
    const tdb_conv_elements elements = tdb_conv_count_elements(&problem->conv, TDB_FLAT);
    const double filters = (double)problem->conv.k;
    const double o = (double)problem->conv.o;
    return tdb_operand_bytes(problem, elements.filter + filters * o, elements.input,
                             elements.output / filters * o);
}

const tdb_operation_info tdb_conv_gemm_operation = {
    .name = "conv+gemm",
    .aliases = "conv_gemm convelementwisegemm",
    .types = TDB_MATRIX_TYPES,
    .fields = fields,
    .field_count = TDB_COUNT(fields),
    .shorthands = tdb_conv_shorthands,
    .map_axes = {"c", "k"},
    .is_fused = true,
    .shape = shape,
    .flops = flops,
    .bytes = bytes,
    .check = check,
    .resize = tdb_conv_resize,
};
