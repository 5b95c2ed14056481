/* Edits to the rows and functions of a header. New ones are modelled on those that it has. */
#ifndef TDB_ROCPRIM_ROW_EDITS_H
#define TDB_ROCPRIM_ROW_EDITS_H

#include "libraries/rocprim/tools/parameters.h"
#include "support/edits.h"

typedef struct {
    const tdb_header *header;
    const tdb_signature *signature; /* may be NULL */
    const char *line_end;
    tdb_error *error;
} tdb_header_style;

/* Gives a row, and its tag, a config's values. `changed` tells whether any differed. */
tdb_status tdb_edit_row(const tdb_header_style *style, const tdb_header_row *row,
                        const char *config, tdb_edits *edits, bool *changed);

/* Writes a row like `model`, with its comment and the line breaks before that. `arch` is for layout
 * B. */
tdb_status tdb_write_new_row(const tdb_header_style *style, const tdb_header_row *model,
                             const tdb_bucket *bucket, const char *config, tdb_text arch,
                             tdb_buffer *out);

/* Writes a piece of the header with the parts of the target in it replaced. */
void tdb_write_for_target(tdb_text piece, const tdb_target_name *old, const tdb_target_name *name,
                          tdb_buffer *out);

/* Starts a new line, with as many blanks as there are letters before `place` on its own. */
void tdb_break_line_as(const tdb_header_style *style, const char *place, tdb_buffer *out);

#endif
