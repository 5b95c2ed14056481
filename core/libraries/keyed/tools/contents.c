/* Walks a keyed table's rows for their speeds, or for a hash. */
#include "libraries/keyed/tools/contents.h"

#include "libraries/keyed/lookup/table.h"
#include "support/hash.h"

static const tdb_keyed_table *find_table(const tdb_keyed_tables *tables,
                                         const tdb_table_info *info) {
    static const tdb_keyed_table empty;
    for (size_t position = 0; position < tables->count; position++) {
        if (tdb_keyed_info(&tables->items[position]) == info) {
            return &tables->items[position];
        }
    }
    return &empty;
}

void tdb_list_keyed_speeds(const void *index, const tdb_table_info *table, tdb_buffer *speeds) {
    const tdb_keyed_table *keyed = find_table(index, table);
    for (size_t position = 0; position < keyed->row_count; position++) {
        tdb_buffer_add(speeds, &(float){0}, sizeof(float));
    }
    for (size_t position = 0; position < keyed->row_count && !speeds->failed; position++) {
        const tdb_keyed_row row = tdb_keyed_row_at(keyed, position);
        if (row.number < keyed->row_count && row.time > 0) {
            TDB_ITEMS(float, *speeds)[row.number] = 1 / row.time;
        }
    }
}

bool tdb_fingerprint_keyed(const void *index, const tdb_table_info *table, bool is_whole,
                           tdb_fingerprint *print) {
    print->size =
        tdb_table_part(tdb_table_of(table), TDB_PART_KEYED_ROWS).size / TDB_KEYED_ROW_SIZE;
    print->outline = tdb_hash_pair(print->size, table->config_count);
    const tdb_keyed_table *keyed = is_whole ? find_table(index, table) : NULL;
    for (size_t position = 0; keyed != NULL && position < keyed->row_count; position++) {
        const tdb_keyed_row row = tdb_keyed_row_at(keyed, position);
        const char *config = tdb_table_config(keyed->table, row.config);
        print->contents +=
            tdb_hash_pair(tdb_hash_pair(row.stem, row.size), tdb_hash(config, strlen(config)));
    }
    return true;
}
