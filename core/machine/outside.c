/* Tells whether a path, which may be missing yet, leads into an installation. */
#include "machine/outside.h"

#include <stdio.h>

/* The one name of the nearest folder above a path that is still missing. False when the rest of the
 * path climbs out of that again. */
static bool resolve_nearest(const tdb_host *host, const char *path, tdb_path *resolved) {
    tdb_path nearest;
    snprintf(nearest.text, sizeof nearest.text, "%s%.4000s", path[0] == '/' ? "/" : "./", path);
    char *slash = NULL;
    while (host->inspect(host->context, nearest.text) == TDB_PATH_MISSING &&
           (slash = strrchr(nearest.text, '/')) != NULL && slash > nearest.text) {
        if (tdb_same(slash, "/..")) {
            return false;
        }
        *slash = '\0';
    }
    tdb_path storage;
    tdb_text_copy(tdb_text_of(tdb_host_resolve(host, nearest.text, &storage)), resolved->text,
                  sizeof resolved->text);
    return true;
}

/* Whether `path` lies in the folder that is `levels` above `place`. */
static bool lies_in(const tdb_host *host, const char *path, const char *place, int levels) {
    tdb_path storage;
    tdb_text folder = tdb_text_of(tdb_host_resolve(host, place, &storage));
    for (; levels > 0; levels--) {
        while (folder.length > 0 && folder.start[--folder.length] != '/') {
        }
    }
    return folder.length > 0 && strncmp(path, folder.start, folder.length) == 0 &&
           (path[folder.length] == '/' || path[folder.length] == '\0');
}

tdb_status tdb_check_is_outside(const tdb_host *host, const tdb_installation *installation,
                                const char *path, tdb_error *error) {
    tdb_path resolved;
    if (installation->tables == NULL || tdb_is_standard_output(path)) {
        return TDB_OK;
    }
    if (!resolve_nearest(host, path, &resolved)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "%.500s leads through a folder that is missing",
                        path);
    }
    tdb_path beneath;
    const char *library = installation->shared_library;
    const bool is_inside =
        lies_in(host, resolved.text, tdb_tables_beneath(host, installation->tables, &beneath), 0) ||
        (library != NULL &&
         lies_in(host, resolved.text, library, 1 + (installation->release != NULL)));
    return is_inside ? TDB_FAIL(error, TDB_ERROR_USAGE,
                                "%.500s is inside the installation of %s, to which tunedb never "
                                "writes. Choose a place of your own",
                                path, installation->kind->title)
                     : TDB_OK;
}
