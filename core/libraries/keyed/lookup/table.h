/* The table that several libraries share: rows from key fields to a config, as one of their files
 * has them. A key is a stem and a size. The size is the field that varies while a model runs, such
 * as a GEMM's M, and the stem is a hash of all others. docs/file-format.md has the parts. */
#ifndef TDB_KEYED_LOOKUP_TABLE_H
#define TDB_KEYED_LOOKUP_TABLE_H

#include "libraries/library.h"

#define TDB_PART_KEYED TDB_TAG('K', 'E', 'Y', 'D')
#define TDB_PART_KEYED_ROWS TDB_TAG('K', 'R', 'O', 'W')
#define TDB_PART_KEYED_TEXT TDB_TAG('K', 'T', 'X', 'T')

enum {
    TDB_KEYED_HEADER_SIZE = 8,
    TDB_KEYED_ROW_SIZE = 32,
};

/* What `kind`, `flags` and `heading` mean is up to the library. */
typedef struct {
    const tdb_table *table;
    const uint8_t *rows; /* by stem, size and number */
    size_t row_count;
    const char *heading; /* the first of its texts */
    uint32_t rank;       /* among the files of one table; the lowest is read first */
    uint32_t flags;
} tdb_keyed_table;

typedef struct {
    const tdb_keyed_table *table; /* NULL for no row */
    uint64_t stem;
    uint32_t size;
    uint32_t number; /* in the order of its file, from 0 */
    uint32_t line;
    float time; /* in the file's unit; 0 when it has none */
    uint16_t config;
    uint16_t kind;
    const char *text; /* what it takes to write the row again */
} tdb_keyed_row;

/* In the order of a .tdb file, but the files of one table are by rank. */
typedef struct {
    const tdb_keyed_table *items;
    size_t count;
} tdb_keyed_tables;

/* A library's `open`. Its index is a tdb_keyed_tables. */
tdb_status tdb_keyed_open(tdb_tables tables, tdb_arena *arena, const void **index,
                          tdb_error *error);

static inline const tdb_table_info *tdb_keyed_info(const tdb_keyed_table *table) {
    return &table->table->info;
}

tdb_keyed_tables tdb_keyed_named(tdb_keyed_tables tables, const char *name);

tdb_keyed_row tdb_keyed_row_at(const tdb_keyed_table *table, size_t position);

static inline const char *tdb_keyed_config(const tdb_keyed_row *row) {
    return tdb_table_config(row->table->table, row->config);
}

/* Positions of rows. */
typedef struct {
    size_t first, end;
} tdb_keyed_run;

/* The rows of one key, in the order of their file. */
tdb_keyed_run tdb_keyed_find(const tdb_keyed_table *table, uint64_t stem, int64_t size);

/* The stem's row whose size differs least, and of two the one that comes first in the file. */
tdb_keyed_row tdb_keyed_nearest(const tdb_keyed_table *table, uint64_t stem, int64_t size);

static inline int64_t tdb_keyed_distance(const tdb_keyed_row *row, int64_t size) {
    return row->size > size ? row->size - size : size - row->size;
}

#endif
