/* The tables that one database has and another lacks, or has otherwise. */
#ifndef TDB_ANALYSIS_TABLE_CHANGES_H
#define TDB_ANALYSIS_TABLE_CHANGES_H

#include "libraries/database.h"
#include "support/buffer.h"

/* One of the two is NULL for a table that was added or removed. Of a pool, each is its first file.
 */
typedef struct {
    const tdb_table_info *before, *after;
    uint32_t configs_before, configs_after;
} tdb_table_change;

static inline const tdb_table_info *tdb_changed_table(const tdb_table_change *change) {
    return change->after != NULL ? change->after : change->before;
}

/* "added", "removed" or "changed". */
const char *tdb_table_change_name(const tdb_table_change *change);

/* Adds tdb_table_changes, of one library or with NULL of all. */
void tdb_find_table_changes(const tdb_db *before, const tdb_db *after, const char *library,
                            tdb_buffer *changes);

#endif
