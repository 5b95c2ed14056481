/* The key rows of QuickTuningPerfconfigs.inc. */
#ifndef TDB_ROCMLIR_MONOLITH_H
#define TDB_ROCMLIR_MONOLITH_H

#include "libraries/rocmlir/tools/list_draft.h"

typedef struct {
    const char *key;
    tdb_rocmlir_section section;
    uint32_t array;
    const char *owner; /* the key that the array was tuned for: `key`, unless this is an alias */
    const char *use;   /* "Class::array, Class::length" */
    tdb_text count_name;
    const tdb_inc_item *item;
} tdb_monolith_row;

/* What follows "initParameters" in the name of a key's own array: "F16GemmGfx942". */
void tdb_monolith_add_array_name(tdb_buffer *out, const char *key);

/* Gives one row for each of the outline's, in the arena. Refuses the vintages before strings. */
tdb_status tdb_monolith_read_rows(const tdb_inc_outline *outline, tdb_arena *arena,
                                  tdb_monolith_row **rows, tdb_error *error);

#endif
