#include "libraries/rocmlir/lookup/list.h"

static bool map_is_sound(tdb_bytes map, tdb_bytes indices, uint32_t config_count) {
    if (map.size % TDB_MAP_ROW_SIZE != 0 || indices.size % 2 != 0) {
        return false;
    }
    for (size_t offset = 0; offset < indices.size; offset += 2) {
        if (tdb_load_u16(indices.bytes + offset) >= config_count) {
            return false;
        }
    }
    for (size_t offset = 0; offset < map.size; offset += TDB_MAP_ROW_SIZE) {
        const uint8_t *row = map.bytes + offset;
        const uint64_t count = tdb_load_u32(row + 12);
        if (tdb_load_u32(row + 8) + count > indices.size / 2 || count > config_count ||
            (offset > 0 && tdb_load_u64(row - TDB_MAP_ROW_SIZE) >= tdb_load_u64(row))) {
            return false;
        }
    }
    return true;
}

tdb_status tdb_rocmlir_list_open(const tdb_table *table, tdb_arena *arena, tdb_rocmlir_list *list,
                                 tdb_error *error) {
    static const uint32_t known_parts[] = {TDB_PART_PROBLEM_MAP, TDB_PART_PROBLEM_INDICES, 0};
    TDB_TRY(tdb_table_check_parts(table, known_parts, error));
    const tdb_bytes map = tdb_table_part(table, TDB_PART_PROBLEM_MAP);
    const tdb_bytes indices = tdb_table_part(table, TDB_PART_PROBLEM_INDICES);
    if (!map_is_sound(map, indices, table->info.config_count)) {
        return TDB_FAIL_DAMAGED(error, "a problem map is out of order or out of range");
    }
    tdb_perfconfig *configs = TDB_NEW(arena, tdb_perfconfig, table->info.config_count);
    if (configs == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    for (uint32_t index = 0; index < table->info.config_count; index++) {
        tdb_perfconfig_decode(tdb_table_config(table, index), &configs[index]);
    }
    *list =
        (tdb_rocmlir_list){table, configs, map.bytes, map.size / TDB_MAP_ROW_SIZE, indices.bytes};
    return TDB_OK;
}

tdb_rocmlir_selection tdb_rocmlir_list_subset(const tdb_rocmlir_list *list, uint64_t hash) {
    /* Halves without branching on the hashes, which no processor can predict. */
    const uint8_t *row = list->map;
    for (size_t count = list->map_count; count > 1; count -= count / 2) {
        const uint8_t *middle = row + count / 2 * TDB_MAP_ROW_SIZE;
        row = tdb_load_u64(middle) <= hash ? middle : row;
    }
    if (list->map_count == 0 || tdb_load_u64(row) != hash) {
        return (tdb_rocmlir_selection){.list = list};
    }
    return (tdb_rocmlir_selection){list, list->indices + 2 * (size_t)tdb_load_u32(row + 8),
                                   tdb_load_u32(row + 12)};
}
