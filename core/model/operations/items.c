/* The sizes and the work of a row of items. */
#include "model/operations/items.h"

static bool has_fitting_size(tdb_type type, int64_t size) {
    return type == TDB_STRUCT ? size >= 1 && size <= TDB_MAX_ITEM_BYTES : size == 0;
}

tdb_status tdb_items_check_sizes(const tdb_problem *problem, tdb_error *error) {
    if (!has_fitting_size(problem->type, problem->primitive.size) ||
        !has_fitting_size(problem->type_b, problem->primitive.size_b)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "a struct, and no other type, has a size of 1 to %d bytes",
                        TDB_MAX_ITEM_BYTES);
    }
    return TDB_OK;
}

tdb_gemm_shape tdb_items_shape(const tdb_problem *problem, int64_t kernel) {
    (void)kernel;
    return (tdb_gemm_shape){1, problem->primitive.n, 1, 1};
}

double tdb_items_flops(const tdb_problem *problem) {
    return (double)problem->primitive.n;
}

double tdb_items_bytes(const tdb_problem *problem) {
    const int64_t item = tdb_item_bytes(problem, false) + tdb_item_bytes(problem, true);
    return 2 * (double)problem->primitive.n * (double)item;
}
