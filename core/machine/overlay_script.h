/* An overlay's env.sh, and the checksums by which it knows the measured build without tunedb. */
#ifndef TDB_MACHINE_OVERLAY_SCRIPT_H
#define TDB_MACHINE_OVERLAY_SCRIPT_H

#include "libraries/library_tools.h"

#define TDB_SCRIPT_NAME "env.sh"
#define TDB_SUMS_NAME ".sums" /* in each folder of tables */

/* Whether the folder has such a script. */
bool tdb_has_overlay_script(const tdb_host *host, const char *folder);

/* Writes what `cksum` prints, in the installed `tables`, for the arch's files. */
tdb_status tdb_write_table_sums(const tdb_host *host, const char *tables, const char *arch,
                                tdb_buffer *out, tdb_error *error);

/* `folder` is absolute, and `tuned` has a bit for each installable's position. */
void tdb_write_overlay_script(const char *folder, uint32_t tuned, tdb_buffer *out);

#endif
