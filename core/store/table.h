/* One table of a .tdb file, read in place. */
#ifndef TDB_STORE_TABLE_H
#define TDB_STORE_TABLE_H

#include "store/format.h"
#include "support/error.h"
#include "support/text.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
} tdb_bytes;

typedef struct {
    tdb_table_info info; /* first, so that tdb_table_of can undo taking its address */
    tdb_bytes whole;
    tdb_bytes strings;
    const uint8_t *config_offsets;
} tdb_table;

static inline const tdb_table *tdb_table_of(const tdb_table_info *info) {
    return (const tdb_table *)info;
}

/* Validates the part directory and the parts that every table has. A library checks its own. */
tdb_status tdb_table_open(tdb_bytes whole, tdb_table *table, tdb_error *error);

/* Empty when the table has no such part. */
tdb_bytes tdb_table_part(const tdb_table *table, uint32_t tag);

static inline tdb_text tdb_table_text(const tdb_table *table, uint32_t tag) {
    const tdb_bytes part = tdb_table_part(table, tag);
    return (tdb_text){(const char *)part.bytes, part.size};
}

/* Fails, as the table needs a `kind` of thing with this name that only a later release knows. */
tdb_status tdb_fail_newer(const tdb_table *table, const char *kind, tdb_text name,
                          tdb_error *error);

/* Fails when the table has a required part besides the common ones and the zero-ended `known`. */
tdb_status tdb_table_check_parts(const tdb_table *table, const uint32_t *known, tdb_error *error);

static inline const char *tdb_table_config(const tdb_table *table, uint32_t index) {
    return (const char *)table->strings.bytes +
           tdb_load_u32(table->config_offsets + 4 * (size_t)index);
}

/* The order of tables in a file. Two that compare equal are versions of the same table. */
int tdb_table_compare(const tdb_table_info *left, const tdb_table_info *right);

/* The same order, in which the files of one pooled table are equal too. */
int tdb_table_compare_pools(const tdb_table_info *left, const tdb_table_info *right);

/* Walks a table's parts. Returns 0 past the last, else the tag. */
static inline uint32_t tdb_table_tag_at(const tdb_table *table, size_t position) {
    const uint8_t *row = table->whole.bytes + TDB_TABLE_HEADER_SIZE + position * TDB_PART_ROW_SIZE;
    return position < tdb_load_u32(table->whole.bytes) ? tdb_load_u32(row) : 0;
}

#define TDB_FAIL_DAMAGED(error, what)                                                              \
    TDB_FAIL(error, TDB_ERROR_DAMAGED, "the database is damaged: %s. Import or generate it again", \
             what)

#endif
