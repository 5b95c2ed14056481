/* Lays out tables, settles which version of each is kept, and writes the file. */
#include "store/builder.h"

#include <stdlib.h>

#include "support/hash.h"

typedef struct {
    tdb_table table;
    uint32_t source;
    size_t arrival;
} entry;

/* For this and the next, the table's bytes must be in the builder's arena. */
static tdb_status enter(tdb_builder *builder, const tdb_table *table, tdb_error *error) {
    if (table->whole.size > TDB_MAX_DATABASE_BYTES - builder->table_bytes) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "the tables are past the limit of 1 GiB in all");
    }
    builder->table_bytes += table->whole.size;
    builder->config_count += table->info.config_count;
    if (builder->config_count > TDB_MAX_DATABASE_CONFIGS) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT,
                        "the tables have more than the limit of %d configs in all",
                        TDB_MAX_DATABASE_CONFIGS);
    }
    const entry added = {*table, builder->source, tdb_builder_count(builder)};
    tdb_buffer_add(&builder->entries, &added, sizeof added);
    return tdb_buffer_status(&builder->entries, error);
}

static tdb_status adopt(tdb_builder *builder, tdb_bytes whole, tdb_error *error) {
    tdb_table table;
    TDB_TRY(tdb_table_open(whole, &table, error));
    return enter(builder, &table, error);
}

tdb_status tdb_builder_copy(tdb_builder *builder, const tdb_table *table, tdb_error *error) {
    uint8_t *copy = TDB_NEW(&builder->arena, uint8_t, table->whole.size);
    if (copy == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    memcpy(copy, table->whole.bytes, table->whole.size);
    return adopt(builder, (tdb_bytes){copy, table->whole.size}, error);
}

/* Adds the string to `strings`, and its offset to `references`. */
static tdb_status add_string(tdb_buffer *strings, tdb_buffer *references, tdb_text string,
                             size_t limit, tdb_error *error) {
    if (string.length > limit) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "'%.*s...' is longer than the limit of %zu bytes",
                        TDB_SHOWN(string), limit);
    }
    if (tdb_text_has_controls(string)) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "'%.*s' has a control character in it",
                        TDB_SHOWN(string));
    }
    tdb_buffer_add_u32(references, (uint32_t)strings->size);
    tdb_buffer_add_text(strings, string);
    tdb_buffer_add_letter(strings, '\0');
    return TDB_OK;
}

enum {
    STRINGS,
    INFO,
    CONFIGS,
    COMMON_PART_COUNT,
};

static tdb_status write_common_parts(const tdb_table_draft *draft, tdb_part *parts,
                                     tdb_error *error) {
    if (draft->info.config_count > TDB_MAX_CONFIGS) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "table %s has more than the limit of %u configs",
                        draft->info.name, TDB_MAX_CONFIGS);
    }
    const char *const *members[TDB_INFO_STRING_COUNT] = TDB_INFO_STRINGS(&draft->info);
    for (size_t position = 0; position < TDB_INFO_STRING_COUNT; position++) {
        const tdb_text member = tdb_text_of(*members[position] ? *members[position] : "");
        TDB_TRY(add_string(&parts[STRINGS].contents, &parts[INFO].contents, member,
                           TDB_MAX_STRING_BYTES, error));
    }
    tdb_buffer_add_u32(&parts[INFO].contents, draft->info.cus);
    tdb_buffer_add_u32(&parts[INFO].contents, draft->info.evidence);
    tdb_buffer_add_u32(&parts[INFO].contents, draft->info.is_pooled);
    const size_t longest = (draft->has_long_configs ? TDB_PICK_SIZE : TDB_CONFIG_SIZE) - 1;
    for (uint32_t index = 0; index < draft->info.config_count; index++) {
        TDB_TRY(add_string(&parts[STRINGS].contents, &parts[CONFIGS].contents,
                           draft->configs[index], longest, error));
    }
    return TDB_OK;
}

static int compare_parts(const void *left, const void *right) {
    return TDB_ORDER(((const tdb_part *)left)->tag, ((const tdb_part *)right)->tag);
}

/* Leaves out the empty ones, and returns how many are left through `count`. */
static tdb_status list_parts(const tdb_part *common, const tdb_table_draft *draft, tdb_part *parts,
                             size_t *count, tdb_error *error) {
    for (size_t position = 0; position < COMMON_PART_COUNT + draft->part_count; position++) {
        const tdb_part *part = position < COMMON_PART_COUNT
                                   ? &common[position]
                                   : &draft->parts[position - COMMON_PART_COUNT];
        TDB_TRY(tdb_buffer_status(&part->contents, error));
        if (part->contents.size > 0) {
            parts[(*count)++] = *part;
        }
    }
    qsort(parts, *count, sizeof *parts, compare_parts);
    return TDB_OK;
}

static tdb_status join_parts(tdb_builder *builder, const tdb_part *common,
                             const tdb_table_draft *draft, tdb_error *error) {
    tdb_part parts[TDB_MAX_PARTS];
    size_t count = 0;
    TDB_TRY(list_parts(common, draft, parts, &count, error));
    size_t offset = TDB_TABLE_HEADER_SIZE + count * TDB_PART_ROW_SIZE;
    size_t size = offset;
    for (size_t position = 0; position < count; position++) {
        size += parts[position].contents.size;
    }
    uint8_t *bytes = TDB_NEW(&builder->arena, uint8_t, size);
    TDB_TRY(bytes != NULL ? TDB_OK : TDB_FAIL_MEMORY(error));
    tdb_store_u32(bytes, (uint32_t)count);
    for (size_t position = 0; position < count; position++) {
        const tdb_buffer *contents = &parts[position].contents;
        uint8_t *row = bytes + TDB_TABLE_HEADER_SIZE + position * TDB_PART_ROW_SIZE;
        tdb_store_u32(row, parts[position].tag);
        tdb_store_u32(row + 4, (uint32_t)contents->size);
        memcpy(bytes + offset, contents->bytes, contents->size);
        offset += contents->size;
    }
    return adopt(builder, (tdb_bytes){bytes, size}, error);
}

tdb_status tdb_builder_add(tdb_builder *builder, const tdb_table_draft *draft, tdb_error *error) {
    tdb_part common[] = {
        {.tag = TDB_PART_STRINGS}, {.tag = TDB_PART_INFO}, {.tag = TDB_PART_CONFIGS}};
    tdb_status status = write_common_parts(draft, common, error);
    if (status == TDB_OK) {
        status = join_parts(builder, common, draft, error);
    }
    for (size_t position = 0; position < COMMON_PART_COUNT; position++) {
        tdb_buffer_free(&common[position].contents);
    }
    return status;
}

tdb_status tdb_builder_take_all(tdb_builder *builder, tdb_builder *other, tdb_error *error) {
    tdb_status status = TDB_OK;
    tdb_arena_adopt(&builder->arena, &other->arena);
    for (size_t position = 0; status == TDB_OK && position < tdb_builder_count(other); position++) {
        status = enter(builder, tdb_builder_at(other, position), error);
    }
    tdb_builder_free(other);
    return status;
}

void tdb_builder_remove(tdb_builder *builder, const tdb_table_info *table) {
    entry *entries = TDB_ITEMS(entry, builder->entries);
    size_t kept = 0;
    for (size_t position = 0; position < tdb_builder_count(builder); position++) {
        if (tdb_table_compare(&entries[position].table.info, table) != 0) {
            entries[kept++] = entries[position];
        }
    }
    tdb_buffer_truncate(&builder->entries, kept * sizeof(entry));
}

const tdb_table *tdb_builder_at(const tdb_builder *builder, size_t position) {
    return &TDB_ITEMS(entry, builder->entries)[position].table;
}

size_t tdb_builder_count(const tdb_builder *builder) {
    return TDB_ITEM_COUNT(entry, builder->entries);
}

bool tdb_builder_has(const tdb_builder *builder, const tdb_table_info *table) {
    for (size_t position = 0; position < tdb_builder_count(builder); position++) {
        if (tdb_table_compare(&TDB_ITEMS(entry, builder->entries)[position].table.info, table) ==
            0) {
            return true;
        }
    }
    return false;
}

static int compare_entries(const void *left, const void *right) {
    const entry *first = left;
    const entry *second = right;
    const int order = tdb_table_compare(&first->table.info, &second->table.info);
    return order != 0 ? order : TDB_ORDER(first->arrival, second->arrival);
}

/* Of the versions from `first` to `end`, the latest source's stay: one, or each file of a pool. */
static size_t keep_latest(entry *entries, size_t first, size_t end, size_t kept,
                          const tdb_conflicts *conflicts) {
    entry latest = entries[first];
    for (size_t position = first; position < end; position++) {
        latest = entries[position].arrival > latest.arrival ? entries[position] : latest;
    }
    for (size_t position = first; position < end; position++) {
        const entry *current = &entries[position];
        const bool has_next_version =
            position + 1 < end &&
            tdb_table_compare(&current->table.info, &current[1].table.info) == 0;
        if (!has_next_version && current->source == latest.source) {
            entries[kept++] = *current;
        } else if (conflicts != NULL &&
                   (!has_next_version || current->source == current[1].source)) {
            conflicts->visit(conflicts->state, &current->table.info,
                             has_next_version ? &current[1].table.info : &latest.table.info);
        }
    }
    return kept;
}

static void drop_replaced(tdb_builder *builder, const tdb_conflicts *conflicts) {
    tdb_buffer_sort(&builder->entries, sizeof(entry), compare_entries);
    entry *entries = TDB_ITEMS(entry, builder->entries);
    const size_t count = tdb_builder_count(builder);
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               tdb_table_compare_pools(&entries[first].table.info, &entries[end].table.info) == 0) {
            end++;
        }
        kept = keep_latest(entries, first, end, kept, conflicts);
    }
    tdb_buffer_truncate(&builder->entries, kept * sizeof(entry));
}

tdb_status tdb_builder_finish(tdb_builder *builder, const tdb_conflicts *conflicts,
                              tdb_buffer *file, tdb_error *error) {
    drop_replaced(builder, conflicts);
    const entry *entries = TDB_ITEMS(entry, builder->entries);
    const size_t count = tdb_builder_count(builder);
    uint64_t size = TDB_HEADER_SIZE + TDB_CHECKSUM_SIZE;
    for (size_t position = 0; position < count; position++) {
        size += TDB_DIRECTORY_ROW_SIZE + entries[position].table.whole.size;
    }
    tdb_buffer_reserve(file, (size_t)size);
    tdb_buffer_add(file, TDB_MAGIC, TDB_MAGIC_SIZE);
    tdb_buffer_add_u32(file, TDB_FORMAT_VERSION);
    tdb_buffer_add_u32(file, (uint32_t)count);
    tdb_buffer_add_u64(file, size);
    for (size_t position = 0; position < count; position++) {
        tdb_buffer_add_u32(file, (uint32_t)entries[position].table.whole.size);
    }
    for (size_t position = 0; position < count; position++) {
        const tdb_bytes whole = entries[position].table.whole;
        tdb_buffer_add(file, whole.bytes, whole.size);
    }
    tdb_buffer_add_u64(file, tdb_hash(tdb_buffer_string(file), file->size));
    return tdb_buffer_status(file, error);
}

void tdb_builder_free(tdb_builder *builder) {
    tdb_arena_free(&builder->arena);
    tdb_buffer_free(&builder->entries);
    *builder = (tdb_builder){0};
}
