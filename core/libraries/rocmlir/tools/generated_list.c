/* Stores a generated list with its problem map. */
#include "libraries/rocmlir/tools/generated_list.h"

#include "libraries/database.h"
#include "libraries/rocmlir/lookup/problem_key.h"
#include "libraries/rocmlir/tools/list_draft.h"

bool tdb_rocmlir_owns_config(const char *config) {
    tdb_perfconfig decoded;
    tdb_perfconfig_decode(config, &decoded);
    return decoded.order != NULL;
}

const tdb_table *tdb_rocmlir_list_in_use(const tdb_db *db, const tdb_table_info *table,
                                         const tdb_problem *problem) {
    tdb_table_info wanted = {.library = table->library,
                             .name = table->name,
                             .product = "",
                             .section = tdb_rocmlir_section_name(tdb_rocmlir_usual_section(table))};
    for (size_t position = 0; position < tdb_table_count(db); position++) {
        if (tdb_table_compare(tdb_table_at(db, position), &wanted) == 0) {
            return tdb_table_of(tdb_table_at(db, position));
        }
    }
    tdb_device device;
    tdb_answer answer = {0};
    const tdb_loaded_library *loaded = tdb_db_library(db, table->library);
    const tdb_rocmlir_policy own = loaded != NULL
                                       ? ((const tdb_rocmlir_index *)loaded->index)->compiler_policy
                                       : TDB_ROCMLIR_NARROWING;
    const tdb_query query = {&device, problem, table->library,
                             .policy = tdb_rocmlir_policy_name(
                                 tdb_rocmlir_is_released(own) ? own : TDB_ROCMLIR_NARROWING)};
    const bool found = tdb_device_init(&device, table->arch, NULL, 0, NULL) == TDB_OK &&
                       tdb_lookup(db, &query, &answer, NULL) == TDB_OK;
    return found && answer.table != NULL ? tdb_table_of(answer.table) : NULL;
}

typedef struct {
    uint64_t hash;
    uint64_t entry;
} map_item;

static int compare_items(const void *left, const void *right) {
    const map_item *first = left;
    const map_item *second = right;
    return first->hash != second->hash ? TDB_ORDER(first->hash, second->hash)
                                       : TDB_ORDER(first->entry, second->entry);
}

static void gather_seed(const tdb_list_plan *plan, tdb_buffer *items) {
    const tdb_bytes map = tdb_table_part(plan->seed, TDB_PART_PROBLEM_MAP);
    const tdb_bytes indices = tdb_table_part(plan->seed, TDB_PART_PROBLEM_INDICES);
    for (const uint8_t *row = map.bytes; row < map.bytes + map.size; row += TDB_MAP_ROW_SIZE) {
        const uint8_t *subset = indices.bytes + 2 * (size_t)tdb_load_u32(row + 8);
        for (size_t position = 0; position < tdb_load_u32(row + 12); position++) {
            const map_item item = {tdb_load_u64(row),
                                   plan->entries[tdb_load_u16(subset + 2 * position)]};
            tdb_buffer_add(items, &item, sizeof item);
        }
    }
}

static void gather_subsets(const tdb_list_plan *plan, tdb_buffer *items) {
    for (const tdb_list_subset *subset = plan->subsets;
         subset != NULL && subset < plan->subsets + plan->subset_count; subset++) {
        map_item item = {0};
        const bool has_key = tdb_rocmlir_problem_hash(subset->problem, &item.hash);
        for (size_t position = 0; has_key && position < subset->count; position++) {
            item.entry = subset->entries[position];
            tdb_buffer_add(items, &item, sizeof item);
        }
    }
}

static void write_map(const map_item *items, size_t count, tdb_list_draft *draft) {
    size_t first = 0;
    for (size_t position = 0; position < count; position++) {
        if (position == 0 || compare_items(&items[position - 1], &items[position]) != 0) {
            tdb_buffer_add_u16(&draft->indices, (uint16_t)items[position].entry);
        }
        if (position + 1 == count || items[position + 1].hash != items[position].hash) {
            const size_t end = draft->indices.size / 2;
            tdb_buffer_add_u64(&draft->map, items[position].hash);
            tdb_buffer_add_u32(&draft->map, (uint32_t)first);
            tdb_buffer_add_u32(&draft->map, (uint32_t)(end - first));
            first = end;
        }
    }
}

tdb_status tdb_rocmlir_store_list(const tdb_list_plan *plan, tdb_builder *builder,
                                  tdb_error *error) {
    tdb_list_draft draft = {.config_count = plan->info.config_count};
    tdb_buffer items = {0};
    tdb_buffer_add_string(&draft.key, plan->info.name);
    for (uint32_t entry = 0; entry < draft.config_count; entry++) {
        tdb_buffer_add(&draft.texts, plan->configs[entry], strlen(plan->configs[entry]) + 1);
    }
    if (plan->seed != NULL) {
        gather_seed(plan, &items);
    }
    gather_subsets(plan, &items);
    tdb_buffer_sort(&items, sizeof(map_item), compare_items);
    write_map(TDB_ITEMS(map_item, items), TDB_ITEM_COUNT(map_item, items), &draft);
    const tdb_status status = items.failed || draft.key.failed || draft.texts.failed
                                  ? TDB_FAIL_MEMORY(error)
                                  : tdb_list_draft_store(&draft, plan->info, builder, error);
    tdb_buffer_free(&items);
    tdb_list_draft_free(&draft);
    return status;
}
