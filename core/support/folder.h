#ifndef TDB_SUPPORT_FOLDER_H
#define TDB_SUPPORT_FOLDER_H

#include "support/host.h"

typedef tdb_status (*tdb_path_visitor)(void *state, const char *path);

/* Visits the wanted files at any depth below `folder`, in bytewise order of path. Names that start
 * with a dot are passed over, and so, with a warning, are subfolders that cannot be listed. */
tdb_status tdb_walk_folder(const tdb_host *host, const char *folder,
                           bool (*wanted)(const char *name), tdb_path_visitor visit, void *state,
                           tdb_error *error);

#endif
