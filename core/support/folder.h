#ifndef TDB_SUPPORT_FOLDER_H
#define TDB_SUPPORT_FOLDER_H

#include "support/host.h"

typedef tdb_status (*tdb_path_visitor)(void *state, const char *path);

/* Visits the wanted files at any depth below `folder`, in bytewise order of path. Names that start
 * with a dot are passed over, and so, with a warning, are subfolders that cannot be listed.
 * `wanted` gets the path below the folder. */
tdb_status tdb_walk_folder(const tdb_host *host, const char *folder,
                           bool (*wanted)(const char *path), tdb_path_visitor visit, void *state,
                           tdb_error *error);

/* What is left of a path that a walk of `folder` gave. */
static inline const char *tdb_path_below(const char *folder, const char *path) {
    path += strlen(folder);
    return path + (*path == '/');
}

/* Ignores case. `endings` are blank-separated, each with its dot. */
static inline bool tdb_path_has_ending(const char *path, const char *endings) {
    const char *dot = strrchr(tdb_path_name(path), '.');
    return dot != NULL && tdb_text_names(tdb_text_of(dot), endings);
}

#endif
