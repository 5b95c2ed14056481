/* An overlay's master: the installed one, with the ways to the overlay's own files before its rows.
 */
#ifndef TDB_HIPBLASLT_TUNED_MASTER_H
#define TDB_HIPBLASLT_TUNED_MASTER_H

#include "support/names.h"

typedef struct {
    tdb_text installed;      /* the master's bytes */
    const tdb_names *owners; /* the Placeholders' values that get a tuned file */
    const char *arch;
    uint32_t multiprocessors; /* of the only GPUs that are to ask those files; 0 for any */
} tdb_master_edit;

/* The value of the Placeholder for an installed file's tuned one. */
void tdb_write_tuned_stem(tdb_text owner, tdb_buffer *out);

tdb_status tdb_write_tuned_master(const tdb_master_edit *edit, tdb_buffer *out, tdb_error *error);

#endif
