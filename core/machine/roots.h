/* The folders below which a program on this machine finds its libraries. */
#ifndef TDB_MACHINE_ROOTS_H
#define TDB_MACHINE_ROOTS_H

#include "machine/paths.h"

typedef enum {
    TDB_ROOT_PREFIX,    /* of a ROCm */
    TDB_ROOT_PACKAGES,  /* of Python */
    TDB_ROOT_LIBRARIES, /* shared ones */
    TDB_ROOT_SYSTEM,
} tdb_root_kind;

typedef struct {
    tdb_root_kind kind;
    const char *path;
    const char *found_by; /* "ROCM_PATH", "the system's folders" */
} tdb_root;

typedef struct {
    tdb_root *items;
    size_t count;
} tdb_roots;

/* The folders of packages below a Python's prefix. */
#define TDB_SITE_PACKAGES                                                                          \
    "lib/python3*/site-packages lib64/python3*/site-packages lib/python3*/dist-packages "          \
    "local/lib/python3*/dist-packages Lib/site-packages"

/* Of two that have one library, a program takes the first. All lives in the arena. */
tdb_status tdb_find_roots(const tdb_host *host, tdb_arena *arena, tdb_roots *roots,
                          tdb_error *error);

#endif
