/* Walks two databases side by side to find the tables that differ. */
#include "analysis/table_changes.h"

#include "libraries/kernel_parameters.h"

const char *tdb_table_change_name(const tdb_table_change *change) {
    if (change->before == NULL) {
        return "added";
    }
    return change->after == NULL ? "removed" : "changed";
}

static bool same_bytes(tdb_bytes left, tdb_bytes right) {
    return left.size == right.size && memcmp(left.bytes, right.bytes, left.size) == 0;
}

static bool has_parts_of(const tdb_table *table, const tdb_table *other) {
    uint32_t tag = 0;
    for (size_t position = 0; (tag = tdb_table_tag_at(other, position)) != 0; position++) {
        const bool is_common =
            tag == TDB_PART_STRINGS || tag == TDB_PART_INFO || tag == TDB_PART_CONFIGS;
        /* An optional part, whose tag starts in lower case, changes no answer. */
        const bool is_optional = (char)tag >= 'a';
        if (!is_common && !is_optional &&
            !same_bytes(tdb_table_part(table, tag), tdb_table_part(other, tag))) {
            return false;
        }
    }
    return true;
}

static bool has_same_kernel(const tdb_table *left, const tdb_table *right, uint32_t index) {
    uint64_t first = 0;
    uint64_t second = 0;
    return tdb_kernel_identity(left, index, &first) && tdb_kernel_identity(right, index, &second)
               ? first == second
               : tdb_same(tdb_table_config(left, index), tdb_table_config(right, index));
}

/* Compares the contents of two tables, and ignores where they came from. */
static bool says_the_same(const tdb_table *left, const tdb_table *right) {
    if (left->info.config_count != right->info.config_count ||
        !tdb_same(left->info.alias_of, right->info.alias_of)) {
        return false;
    }
    for (uint32_t index = 0; index < left->info.config_count; index++) {
        if (!has_same_kernel(left, right, index)) {
            return false;
        }
    }
    return has_parts_of(left, right) && has_parts_of(right, left);
}

/* Takes the files of the table `info` off the front. */
static tdb_tables take_pool(tdb_tables *rest, const tdb_table_info *info) {
    tdb_tables pool = {.tables = rest->tables};
    while (pool.count < rest->count &&
           tdb_table_compare_pools(&rest->tables[pool.count].info, info) == 0) {
        pool.count++;
    }
    rest->tables += pool.count;
    rest->count -= pool.count;
    return pool;
}

static bool pools_agree(tdb_tables left, tdb_tables right) {
    bool agree = left.count == right.count;
    for (size_t position = 0; agree && position < left.count; position++) {
        agree = says_the_same(&left.tables[position], &right.tables[position]);
    }
    return agree;
}

static uint32_t count_configs(tdb_tables pool) {
    uint32_t count = 0;
    for (size_t position = 0; position < pool.count; position++) {
        count += pool.tables[position].info.config_count;
    }
    return count;
}

void tdb_find_table_changes(const tdb_db *before, const tdb_db *after, const char *library,
                            tdb_buffer *changes) {
    tdb_tables earlier = before->tables;
    tdb_tables later = after->tables;
    while (earlier.count + later.count > 0) {
        const bool earlier_leads =
            later.count == 0 ||
            (earlier.count > 0 &&
             tdb_table_compare_pools(&earlier.tables->info, &later.tables->info) < 0);
        const tdb_table_info *next = earlier_leads ? &earlier.tables->info : &later.tables->info;
        const tdb_tables left = take_pool(&earlier, next);
        const tdb_tables right = take_pool(&later, next);
        if ((library == NULL || tdb_same(library, next->library)) && !pools_agree(left, right)) {
            const tdb_table_change change = {left.count > 0 ? &left.tables->info : NULL,
                                             right.count > 0 ? &right.tables->info : NULL,
                                             count_configs(left), count_configs(right)};
            tdb_buffer_add(changes, &change, sizeof change);
        }
    }
}
