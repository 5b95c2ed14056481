/* Edits to the text of QuickTuningPerfconfigs.inc, in its own layout. */
#ifndef TDB_ROCMLIR_MONOLITH_EDITS_H
#define TDB_ROCMLIR_MONOLITH_EDITS_H

#include "libraries/rocmlir/tools/monolith.h"
#include "support/edits.h"

typedef struct {
    tdb_text contents;
    const char *line_end; /* as the file has them */
    tdb_vintage vintage;
    bool has_fp8; /* among the lists to write */
    tdb_inc_outline outline;
    tdb_edits edits;
    tdb_arena arena;
    tdb_error *error;
} tdb_monolith_editor;

/* Adds to `out` every section that the outline lacks, empty. */
void tdb_monolith_add_missing_sections(const tdb_monolith_editor *editor, tdb_buffer *out);

/* Removes the sections past the original's length again, where no edit went into them. */
void tdb_monolith_drop_unused_sections(tdb_monolith_editor *editor, size_t original_length);

/* Puts the table's configs, and their count, in place of those that the row names. */
tdb_status tdb_monolith_replace_list(tdb_monolith_editor *editor, const tdb_monolith_row *row,
                                     const tdb_table *table);

/* Defines and declares an array for the table, and gives what a row says to use it. */
tdb_status tdb_monolith_add_list(tdb_monolith_editor *editor, const tdb_table *table,
                                 const char **use);

/* Points the key's row at an array. `row` is the existing one, or NULL. `owner` makes it an alias.
 */
void tdb_monolith_set_row(tdb_monolith_editor *editor, const tdb_monolith_row *row,
                          const tdb_table_info *table, const char *use,
                          const tdb_table_info *owner);

#endif
