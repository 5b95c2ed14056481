/* An overlay: for each library a folder of links to its installed files, with a few files of its
 * own that put the winners first, and a script that points the libraries at those folders. */
#ifndef TDB_MACHINE_OVERLAY_H
#define TDB_MACHINE_OVERLAY_H

#include "machine/installations.h"

/* Writes or replaces the overlay in `folder`, and leaves other files there alone. `installations`
 * has one for each installable, in their order; that of a library with no winners needs no tables.
 */
tdb_status tdb_write_overlay(const tdb_winner_job *job, const tdb_installation *installations,
                             const char *folder);

#endif
