/* Collects tables and writes a .tdb file. Equal tables give equal bytes. Starts as {0}. */
#ifndef TDB_STORE_BUILDER_H
#define TDB_STORE_BUILDER_H

#include "store/file.h"
#include "support/buffer.h"

#define TDB_MAX_DATABASE_BYTES ((size_t)1 << 30)
#define TDB_MAX_DATABASE_CONFIGS 4000000

typedef struct {
    tdb_arena arena;
    tdb_buffer entries;
    size_t table_bytes;
    size_t config_count;
    uint32_t source; /* counts up from one source to the next */
} tdb_builder;

typedef struct {
    uint32_t tag;
    tdb_buffer contents; /* an empty part is left out */
} tdb_part;

typedef struct {
    tdb_table_info info; /* NULL strings are empty; `config_count` counts `configs` */
    const tdb_text *configs;
    const tdb_part *parts;
    size_t part_count;
    bool has_long_configs; /* as in tdb_library */
} tdb_table_draft;

/* Each of these copies its table, which replaces any earlier version of it. */
tdb_status tdb_builder_add(tdb_builder *builder, const tdb_table_draft *draft, tdb_error *error);
tdb_status tdb_builder_copy(tdb_builder *builder, const tdb_table *table, tdb_error *error);

/* Leaves the other empty. */
tdb_status tdb_builder_take_all(tdb_builder *builder, tdb_builder *other, tdb_error *error);

void tdb_builder_remove(tdb_builder *builder, const tdb_table_info *table);

size_t tdb_builder_count(const tdb_builder *builder);
const tdb_table *tdb_builder_at(const tdb_builder *builder, size_t position);

/* Whether a version of this table was added. */
bool tdb_builder_has(const tdb_builder *builder, const tdb_table_info *table);

/* Told of a table that one of the same source replaced, and of a pool's file that a later source
 * replaced with a file of another name. */
typedef struct {
    void (*visit)(const void *state, const tdb_table_info *dropped, const tdb_table_info *kept);
    const void *state;
} tdb_conflicts;

/* Writes the file into the empty `file`. `conflicts` may be NULL. */
tdb_status tdb_builder_finish(tdb_builder *builder, const tdb_conflicts *conflicts,
                              tdb_buffer *file, tdb_error *error);

void tdb_builder_free(tdb_builder *builder);

#endif
