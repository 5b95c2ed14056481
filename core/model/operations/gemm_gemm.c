/* Two products in one kernel: (A x B) x C, whose result has `o` columns. */
#include "model/operations/gemm.h"

static const tdb_field fields[] = {
    TDB_GEMM_FIELDS,
    TDB_FIELD("o", SIZE, gemm.o, "gemmO", .typical = 1024),
    TDB_FIELD("transC", FLAG, gemm.trans_c, ""),
};

static double flops(const tdb_problem *problem) {
    tdb_gemm_shape shape = tdb_gemm_shape_of(problem, 0);
    shape.k += problem->gemm.o;
    return tdb_shape_flops(shape);
}

static double bytes(const tdb_problem *problem) {
    const tdb_gemm *gemm = &problem->gemm;
    const double m = (double)gemm->m;
    const double k = (double)gemm->k;
    const double o = (double)gemm->o;
    return (double)gemm->g * tdb_operand_bytes(problem, m * k, (double)gemm->n * (k + o), m * o);
}

const tdb_operation_info tdb_gemm_gemm_operation = {
    .name = "gemm+gemm",
    .aliases = "gemm_gemm gemmelementwisegemm",
    .types = TDB_MATRIX_TYPES,
    .fields = fields,
    .field_count = TDB_COUNT(fields),
    .map_axes = {"m", "n"},
    .is_fused = true,
    .shape = tdb_gemm_shape_of,
    .flops = flops,
    .bytes = bytes,
    .resize = tdb_gemm_resize,
};
