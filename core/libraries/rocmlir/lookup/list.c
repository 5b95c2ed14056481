/* Validates a list, and finds a problem's subset in its map. */
#include "libraries/rocmlir/lookup/list.h"

#include "libraries/best/lookup/measured.h"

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

static bool decode_configs(tdb_rocmlir_list *list, tdb_arena *arena) {
    const uint32_t count = list->table->info.config_count;
    tdb_perfconfig *configs = TDB_NEW(arena, tdb_perfconfig, count);
    tdb_candidate *candidates = TDB_NEW(arena, tdb_candidate, count);
    if (configs == NULL || candidates == NULL) {
        return false;
    }
    for (uint32_t index = 0; index < count; index++) {
        candidates[index] =
            (tdb_candidate){.config = tdb_table_config(list->table, index), .index = index};
        tdb_perfconfig_decode(candidates[index].config, &configs[index]);
    }
    list->configs = configs;
    list->candidates = candidates;
    return true;
}

static bool spell_key(tdb_rocmlir_list *list, tdb_arena *arena) {
    const tdb_text key = tdb_text_of(list->table->info.name);
    const bool spells_short =
        list->policy == TDB_ROCMLIR_KEYED || tdb_rocmlir_is_triton(list->policy);
    list->key = key.start;
    if (spells_short && (tdb_text_ends_with(key, "_f4") || tdb_text_ends_with(key, "_f8"))) {
        char *spelled = TDB_NEW(arena, char, key.length + 2);
        list->key = spelled;
        if (spelled != NULL) {
            memcpy(spelled, key.start, key.length);
            spelled[key.length - 1] = 'p';
            spelled[key.length] = key.start[key.length - 1];
        }
    }
    return list->key != NULL;
}

static uint64_t hash_at(const tdb_rocmlir_list *list, size_t row) {
    return tdb_load_u64(list->map + row * TDB_MAP_ROW_SIZE);
}

static bool fill_buckets(tdb_rocmlir_list *list, tdb_arena *arena) {
    list->bucket_bits = 1;
    while (((size_t)1 << list->bucket_bits) < 2 * list->map_count) {
        list->bucket_bits++;
    }
    const size_t count = (size_t)1 << list->bucket_bits;
    uint32_t *buckets = TDB_NEW(arena, uint32_t, count + 1);
    uint32_t row = 0;
    for (size_t bucket = 0; buckets != NULL && bucket <= count; bucket++) {
        while (row < list->map_count && hash_at(list, row) >> (64 - list->bucket_bits) < bucket) {
            row++;
        }
        buckets[bucket] = row;
    }
    list->buckets = buckets;
    return buckets != NULL;
}

tdb_status tdb_rocmlir_list_open(const tdb_table *table, tdb_arena *arena, tdb_rocmlir_list *list,
                                 tdb_error *error) {
    static const uint32_t known_parts[] = {TDB_PART_PROBLEM_MAP, TDB_PART_PROBLEM_INDICES,
                                           TDB_PART_COVER, TDB_PART_SCHEMA, 0};
    if (!tdb_table_is_measured(table)) {
        TDB_TRY(tdb_table_check_parts(table, known_parts, error));
    }
    const tdb_bytes map = tdb_table_part(table, TDB_PART_PROBLEM_MAP);
    const tdb_bytes indices = tdb_table_part(table, TDB_PART_PROBLEM_INDICES);
    const tdb_bytes cover = tdb_table_part(table, TDB_PART_COVER);
    const size_t schema_size = tdb_table_part(table, TDB_PART_SCHEMA).size;
    if (!map_is_sound(map, indices, table->info.config_count) ||
        !map_is_sound((tdb_bytes){0}, cover, table->info.config_count) ||
        cover.size / 2 > table->info.config_count ||
        (schema_size != 0 && schema_size != sizeof(uint64_t))) {
        return TDB_FAIL_DAMAGED(error, "a problem map is out of order or out of range");
    }
    *list = (tdb_rocmlir_list){.table = table,
                               .policy = tdb_rocmlir_policy_named(table->info.policy),
                               .map = map.bytes,
                               .map_count = map.size / TDB_MAP_ROW_SIZE,
                               .indices = indices.bytes};
    return spell_key(list, arena) && decode_configs(list, arena) && fill_buckets(list, arena)
               ? TDB_OK
               : TDB_FAIL_MEMORY(error);
}

tdb_rocmlir_selection tdb_rocmlir_list_subset(const tdb_rocmlir_list *list, uint64_t hash) {
    const uint32_t *bucket = &list->buckets[hash >> (64 - list->bucket_bits)];
    size_t found = bucket[0];
    for (size_t count = bucket[1] - bucket[0]; count > 1; count -= count / 2) {
        found += hash_at(list, found + count / 2) <= hash ? count / 2 : 0;
    }
    if (found == list->map_count || hash_at(list, found) != hash) {
        return (tdb_rocmlir_selection){.list = list};
    }
    const uint8_t *row = list->map + found * TDB_MAP_ROW_SIZE;
    return (tdb_rocmlir_selection){list, list->indices + 2 * (size_t)tdb_load_u32(row + 8),
                                   tdb_load_u32(row + 12)};
}
