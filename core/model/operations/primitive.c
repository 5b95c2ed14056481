/* Any other algorithm on items of one or two types, which the problem names. */
#include "model/operations/items.h"

static const tdb_field fields[] = {
    TDB_LENGTH_FIELD,
    TDB_FIELD("channels", SIZE, primitive.channels, "", .fallback = 1),
    TDB_FIELD("active_channels", AMOUNT, primitive.active_channels, ""),
    TDB_FIELD("size", AMOUNT, primitive.size, ""),
    TDB_FIELD("size_b", AMOUNT, primitive.size_b, ""),
};

static tdb_status check_types(const tdb_problem *problem, tdb_error *error) {
    const char *name = problem->primitive.algorithm;
    TDB_TRY(tdb_items_check_sizes(problem, error));
    return name[0] != '\0' && name[sizeof problem->primitive.algorithm - 1] == '\0'
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT, "the primitive has no valid name");
}

const tdb_operation_info tdb_primitive_operation = {
    .name = "primitive",
    .aliases = "",
    .help = "Likewise any algorithm of rocPRIM's that the sources have, with one or two C++ types: "
            "scan_by_key int,double. struct12 is any other type of 12 bytes.",
    .types = TDB_ITEM_TYPES,
    .fields = fields,
    .field_count = 3,
    .type_field_count = 2,
    .is_primitive = true,
    .is_family = true,
    .shape = tdb_items_shape,
    .flops = tdb_items_flops,
    .bytes = tdb_items_bytes,
    .check_types = check_types,
};
