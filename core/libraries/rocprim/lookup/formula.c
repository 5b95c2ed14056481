/* Computes the config that a scan gets when no row is for its type. */
#include "libraries/rocprim/lookup/formula.h"

#include <stdio.h>

#include "libraries/rocprim/lookup/steps.h"
#include "model/problem.h"

enum {
    LARGEST_BLOCK = 256,
    SMALLEST_BLOCK = 64,
    LDS_BYTES = 32768,
    MOST_ITEMS = 16,
};

void tdb_rocprim_apply_formula(const tdb_problem *problem, tdb_answer *answer) {
    const char *algorithm = tdb_problem_operation_name(problem);
    const bool has_keys = tdb_same(algorithm, "scan_by_key");
    const bool is_scan = has_keys || problem->operation == TDB_SCAN;
    if (!is_scan && !tdb_text_names(tdb_text_of(algorithm), "reduce segmented_reduce")) {
        TDB_TRAIL_ABOUT(answer, TDB_ROCPRIM_OTHER_FORMULA, algorithm);
        answer->match = TDB_MATCH_UNDETERMINED;
        return;
    }
    const int64_t bytes =
        tdb_item_bytes(problem, false) + (has_keys ? tdb_item_bytes(problem, true) : 0);
    const int64_t step_bytes = has_keys ? 8 : 4;
    int items = (int)(MOST_ITEMS / tdb_divide_up(bytes, step_bytes));
    items += items == 0;
    int block = LARGEST_BLOCK;
    while (block * bytes > LDS_BYTES) {
        block /= 2;
    }
    if (block < SMALLEST_BLOCK) {
        TDB_TRAIL_WITH(answer, TDB_ROCPRIM_TOO_LARGE, tdb_formula_step,
                       .item_bytes = (uint32_t)bytes);
        return;
    }
    TDB_TRAIL_WITH(answer, TDB_ROCPRIM_FORMULA, tdb_formula_step, .item_bytes = (uint32_t)bytes,
                   .block_size = (uint32_t)block, .items_per_thread = (uint32_t)items,
                   .step_bytes = (uint32_t)step_bytes);
    answer->match = TDB_MATCH_DEFAULT;
    snprintf(answer->pick, sizeof answer->pick, "block_size=%d,items_per_thread=%d,%s", block,
             items,
             is_scan ? "block_load_method=block_load_transpose,block_store_method=block_store_"
                       "transpose,block_scan_algo=using_warp_scan"
                     : "block_reduce_algo=using_warp_reduce");
}
