/* An inclusive sum of items of one type. */
#include "model/operations/items.h"

static const tdb_field fields[] = {
    TDB_LENGTH_FIELD,
    TDB_FIELD("size", AMOUNT, primitive.size, ""),
};

static tdb_status check_types(const tdb_problem *problem, tdb_error *error) {
    TDB_TRY(tdb_items_check_sizes(problem, error));
    if (problem->type_b != TDB_TYPE_UNSET) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "scan takes one type, and scan_by_key two");
    }
    return problem->primitive.algorithm[0] == '\0'
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT, "a scan names no algorithm");
}

const tdb_operation_info tdb_scan_operation = {
    .name = "scan",
    .aliases = "device_scan inclusive_scan prefix_sum",
    .types = TDB_ITEM_TYPES,
    .fields = fields,
    .field_count = 1,
    .type_field_count = 1,
    .is_primitive = true,
    .shape = tdb_items_shape,
    .flops = tdb_items_flops,
    .bytes = tdb_items_bytes,
    .check_types = check_types,
};
