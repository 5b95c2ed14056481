/* Validates a target's table, and finds the row of a type. */
#include "libraries/rocprim/lookup/table.h"

static void load_members(const uint8_t *bytes, void *members, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        const uint32_t member = tdb_load_u32(bytes + offset);
        memcpy((char *)members + offset, &member, sizeof member);
    }
}

tdb_status tdb_rocprim_check_table(const tdb_table *table, tdb_error *error) {
    static const uint32_t known[] = {TDB_PART_TARGET, TDB_PART_BUCKETS, 0};
    TDB_TRY(tdb_table_check_parts(table, known, error));
    const bool sound = table->info.operation[0] == '\0' ||
                       (tdb_table_part(table, TDB_PART_TARGET).size == sizeof(tdb_target_facts) &&
                        tdb_table_part(table, TDB_PART_BUCKETS).size ==
                            table->info.config_count * sizeof(tdb_bucket_row));
    return sound ? TDB_OK : TDB_FAIL_DAMAGED(error, "a rocPRIM table is malformed");
}

tdb_target_facts tdb_target_facts_of(const tdb_table *table) {
    tdb_target_facts facts = {0};
    load_members(tdb_table_part(table, TDB_PART_TARGET).bytes, &facts, sizeof facts);
    return facts;
}

tdb_bucket_row tdb_bucket_row_at(const tdb_table *table, uint32_t index) {
    tdb_bucket_row row = {0};
    load_members(tdb_table_part(table, TDB_PART_BUCKETS).bytes + index * sizeof row, &row,
                 sizeof row);
    return row;
}

bool tdb_type_is_floating(tdb_type type) {
    return type == TDB_F16 || type == TDB_BF16 || type == TDB_F32 || type == TDB_F64 ||
           type == TDB_F128;
}

static bool agrees(uint32_t choice, bool fact) {
    return choice != (fact ? TDB_NO : TDB_YES);
}

/* In C++ the empty type has a size of one byte, and so it has here. */
static bool range_holds(const tdb_type_range *range, tdb_type type, int64_t bytes) {
    bytes += bytes == 0;
    return agrees(range->floating, tdb_type_is_floating(type)) &&
           agrees(range->empty, type == TDB_TYPE_UNSET) && bytes > range->above &&
           bytes <= range->up_to;
}

bool tdb_bucket_holds(const tdb_bucket *bucket, const tdb_problem *problem) {
    const tdb_primitive *given = &problem->primitive;
    const int64_t active = given->active_channels != 0 ? given->active_channels : given->channels;
    return range_holds(&bucket->types[0], problem->type, tdb_item_bytes(problem, false)) &&
           range_holds(&bucket->types[1], problem->type_b, tdb_item_bytes(problem, true)) &&
           (bucket->channels == 0 || bucket->channels == given->channels) &&
           (bucket->active_channels == 0 || bucket->active_channels == active);
}

uint32_t tdb_find_bucket(const tdb_table *table, const tdb_problem *problem) {
    uint32_t index = 0;
    for (; index < table->info.config_count; index++) {
        const tdb_bucket_row row = tdb_bucket_row_at(table, index);
        if (tdb_bucket_holds(&row.bucket, problem)) {
            break;
        }
    }
    return index;
}
