/* The registry of operations, and finding one or its fields by name. */
#include "model/operation.h"

#define OPERATIONS(EACH)                                                                           \
    EACH(TDB_GEMM, gemm)                                                                           \
    EACH(TDB_CONV, conv)                                                                           \
    EACH(TDB_ATTENTION, attention)                                                                 \
    EACH(TDB_GEMM_GEMM, gemm_gemm)                                                                 \
    EACH(TDB_CONV_GEMM, conv_gemm)                                                                 \
    EACH(TDB_SCAN, scan)                                                                           \
    EACH(TDB_PRIMITIVE, primitive)                                                                 \
    EACH(TDB_MOE, moe)                                                                             \
    EACH(TDB_CONV3D, conv3d)

#define DECLARE(number, name) extern const tdb_operation_info tdb_##name##_operation;
OPERATIONS(DECLARE)

#define LIST(number, name) [number] = &tdb_##name##_operation,
const tdb_operation_info *const tdb_operations[TDB_OPERATION_COUNT] = {OPERATIONS(LIST)};

bool tdb_operation_parse(tdb_text text, tdb_operation *operation) {
    for (tdb_operation each = 0; each < TDB_OPERATION_COUNT; each++) {
        const tdb_operation_info *info = tdb_operations[each];
        if (!info->is_family &&
            (tdb_text_names(text, info->name) || tdb_text_names(text, info->aliases))) {
            *operation = each;
            return true;
        }
    }
    return false;
}

const tdb_field *tdb_operation_field(tdb_operation operation, tdb_text name) {
    const tdb_operation_info *info = tdb_operations[operation];
    for (size_t position = 0; position < tdb_total_field_count(info); position++) {
        if (tdb_text_is(name, info->fields[position].name)) {
            return &info->fields[position];
        }
    }
    return NULL;
}

const tdb_field *tdb_field_leader(tdb_operation operation, const tdb_field *field) {
    for (const tdb_field *each = tdb_operations[operation]->fields; each < field; each++) {
        if (each->offset == field->leader) {
            return each;
        }
    }
    return NULL;
}
