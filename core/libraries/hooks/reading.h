/* How a library's own files are found, read and checked. */
#ifndef TDB_LIBRARIES_HOOKS_READING_H
#define TDB_LIBRARIES_HOOKS_READING_H

#include "libraries/findings.h"
#include "store/builder.h"
#include "support/host.h"

/* A library's own file on its way into a database. Several are read at once, so a reader prints
 * nothing. */
typedef struct {
    const tdb_host *host;
    const char *path;
    const char *origin; /* the path below its source */
    tdb_text contents;
    tdb_builder *builder;
    tdb_findings *findings;
    tdb_error *error;
} tdb_source_file;

typedef struct {
    bool (*recognises)(tdb_text contents);
    tdb_status (*read)(const tdb_source_file *file);

    /* The rest is optional. */

    /* Whether a file below a folder is worth opening. Without it, only named files are read. */
    bool (*wants)(const char *path);
    /* Fails when a wanted file that was not recognised looks like a damaged one of the library's.
     */
    tdb_status (*check_unrecognised)(const tdb_source_file *file);
    /* Adds the findings that show only in all tables together. */
    tdb_status (*check)(const void *index, tdb_findings *findings, tdb_error *error);
    /* For `import --git`: where the checkout is, and sparse-checkout patterns that end with NULL.
     */
    const char *repository;
    const char *const *tuning_paths;
} tdb_reading_tools;

#endif
