/* The files that an overlay adds. Each has copies of the winning solutions of one installed file,
 * and an Equality table of their sizes, so a miss falls through to the installed tables. */
#ifndef TDB_HIPBLASLT_TUNED_FILES_H
#define TDB_HIPBLASLT_TUNED_FILES_H

#include "libraries/hooks/overrides.h"

/* As in tdb_override_tools. */
tdb_status tdb_edit_tables(const tdb_winner_job *job, const tdb_installable *kind, tdb_arena *arena,
                           tdb_buffer *edits);

#endif
