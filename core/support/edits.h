/* Changes to a text, gathered in any order, that leave every other byte alone. Starts as {0}. */
#ifndef TDB_SUPPORT_EDITS_H
#define TDB_SUPPORT_EDITS_H

#include "support/buffer.h"

typedef struct {
    tdb_buffer edits;
    tdb_buffer texts;
} tdb_edits;

/* Starts to replace `old`, a piece of the original that may be empty. Write the new text to the
 * result before starting another edit. Pieces must not overlap; insertions at one place keep their
 * order. */
tdb_buffer *tdb_edits_replace(tdb_edits *edits, tdb_text old);

/* Whether an edit starts at this place. */
bool tdb_edits_touch(const tdb_edits *edits, const char *place);

/* Writes the changed text to `out`. */
void tdb_edits_apply(tdb_edits *edits, tdb_text original, tdb_buffer *out);

void tdb_edits_free(tdb_edits *edits);

#endif
