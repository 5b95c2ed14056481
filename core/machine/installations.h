/* The libraries that are installed with their tables. */
#ifndef TDB_MACHINE_INSTALLATIONS_H
#define TDB_MACHINE_INSTALLATIONS_H

#include "libraries/library_tools.h"

typedef struct {
    const tdb_installable *kind;
    const char *tables;         /* their folder */
    const char *shared_library; /* that reads them; NULL when none was found */
    bool is_redirected;         /* it reads them only when its variable names them */
    const char *version;        /* from the shared library's name; NULL when unknown */
    const char *release;        /* of the ROCm around it; NULL when unknown */
    const char *found_by;       /* "ROCM_PATH", "the system's folders" */
    const char *override_file;  /* that it is asked under; NULL for none */
} tdb_installation;

typedef struct {
    tdb_installation *items;
    size_t count;
} tdb_installations;

/* Finds all on the machine. Of each kind, the first is the one that commands take. */
tdb_status tdb_find_installations(const tdb_host *host, tdb_arena *arena, tdb_installations *found,
                                  tdb_error *error);

/* Finds those in a source that is a prefix or a site-packages folder, or the one around a source
 * that is its folder of tables or a file there. */
tdb_status tdb_find_installations_at(const tdb_host *host, const char *source, tdb_arena *arena,
                                     tdb_installations *found, tdb_error *error);

/* NULL when there is none. */
const tdb_installation *tdb_first_installation(tdb_installations found,
                                               const tdb_installable *kind);

/* The first kind that is installed at all, or NULL. */
const tdb_installable *tdb_first_installed_kind(tdb_installations found);

#endif
