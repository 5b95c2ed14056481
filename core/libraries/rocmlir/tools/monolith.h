/* The keys of QuickTuningPerfconfigs.inc. */
#ifndef TDB_ROCMLIR_MONOLITH_H
#define TDB_ROCMLIR_MONOLITH_H

#include "libraries/rocmlir/tools/list_draft.h"
#include "libraries/rocmlir/tools/vintage.h"

/* A key's row, or in a file without rows the array itself. */
typedef struct {
    const char *key;
    const char *section; /* as its table has it */
    uint32_t array;
    const char *owner; /* the key that the array was tuned for: `key`, unless this is an alias */
    const char *use;   /* "Class::array, Class::length" */
    tdb_text count_name;
    const tdb_inc_item *item;
} tdb_monolith_row;

typedef struct {
    tdb_vintage vintage;
    tdb_monolith_row *rows;
    size_t count;
} tdb_monolith;

static inline bool tdb_vintage_has_rows(tdb_vintage vintage) {
    return !tdb_rocmlir_is_released(vintage.policy) || vintage.policy == TDB_ROCMLIR_KEYED;
}

/* What follows "initParameters" in the name of a key's own array: "F16GemmGfx942". */
void tdb_monolith_add_array_name(tdb_buffer *out, const char *key);

/* Of a list for the matrix units. A key's arch may be a placeholder that has none. */
static inline tdb_matrix_unit tdb_unit_of_list(const tdb_table_info *table) {
    const bool has_mfma = tdb_text_starts_with(tdb_text_of(table->name), "gfx9") ||
                          tdb_same(table->arch, tdb_rocmlir_shared_arch(TDB_UNIT_MFMA));
    return has_mfma ? TDB_UNIT_MFMA : TDB_UNIT_WMMA;
}

/* The table of a monolith in which a list has its key. */
const char *tdb_monolith_section_of(const tdb_table_info *table);

/* NULL when the key has no row. */
const tdb_monolith_row *tdb_monolith_find(const tdb_monolith *monolith, const char *section,
                                          const char *key);

/* The rows live in the arena. */
tdb_status tdb_monolith_read_rows(const tdb_inc_outline *outline, tdb_arena *arena,
                                  tdb_monolith *monolith, tdb_error *error);

#endif
