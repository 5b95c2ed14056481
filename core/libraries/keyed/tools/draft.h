/* A keyed table on its way from a library's file into a database. Starts as {0}. */
#ifndef TDB_KEYED_TOOLS_DRAFT_H
#define TDB_KEYED_TOOLS_DRAFT_H

#include "libraries/hooks/reading.h"
#include "libraries/keyed/lookup/table.h"
#include "support/names.h"

typedef struct {
    tdb_buffer rows;
    tdb_buffer text;
    tdb_names configs;
    uint32_t rank, flags;
} tdb_keyed_draft;

/* Comes before any row. */
void tdb_draft_heading(tdb_keyed_draft *draft, tdb_text heading);

tdb_status tdb_draft_config(tdb_keyed_draft *draft, tdb_text config, uint16_t *number,
                            tdb_error *error);

/* Takes all members of the row but its table and its text. */
tdb_status tdb_draft_row(tdb_keyed_draft *draft, tdb_keyed_row row, tdb_text text,
                         tdb_error *error);

/* Adds the table to the file's, unless `status` is a failure, and frees the draft. `info` needs no
 * origin and no policy. */
tdb_status tdb_draft_end(tdb_keyed_draft *draft, tdb_status status, tdb_table_info info,
                         const tdb_source_file *file);

/* The file's name, less any ".gz". */
tdb_text tdb_plain_name(const char *path);

/* The name of the folder that the file is in. Empty when its path does not tell. */
tdb_text tdb_parent_name(tdb_text path);

#endif
