/* Which shared libraries `verify` and --ask-library load. */
#ifndef TDB_COMMANDS_CONSULTING_H
#define TDB_COMMANDS_CONSULTING_H

#include "analysis/consultation.h"
#include "commands/arguments.h"
#include "machine/overlay_record.h"

#define TDB_ASK_LIBRARY_OPTION                                                                     \
    {                                                                                              \
        "ask-library", NULL, "load the installed library, and let it settle undetermined answers", \
            NULL                                                                                   \
    }

/* The one that a --db source lies in, or else this machine's, with its own tables in place of
 * any overlay's. Its members may be NULL. */
tdb_status tdb_choose_installation(tdb_invocation *run, const tdb_installable *kind,
                                   tdb_installation *chosen);

/* The same, for these sources. */
tdb_status tdb_choose_base(tdb_invocation *run, tdb_strings sources, const tdb_installable *kind,
                           tdb_installation *base);

/* Fails unless the installation beneath an overlay's folder of tables, and any that the sources
 * name, are of the record's build. */
tdb_status tdb_check_overlay_base(tdb_invocation *run, tdb_strings sources, const char *folder,
                                  const tdb_overlay_record *record);

/* Readies `run->consultation` for the libraries whose tables `db` has: each is the one that a
 * source lies in, or else this machine's, under the overlay and override file among the sources. */
tdb_status tdb_prepare_consultation(tdb_invocation *run, const tdb_db *db);

/* With --ask-library, readies it and gives it. Without, gives NULL. */
tdb_status tdb_read_ask_library(tdb_invocation *run, const tdb_db *db,
                                tdb_consultation **consultation);

#endif
