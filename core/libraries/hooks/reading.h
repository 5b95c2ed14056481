/* How a library's own files are found, read and checked. */
#ifndef TDB_LIBRARIES_HOOKS_READING_H
#define TDB_LIBRARIES_HOOKS_READING_H

#include "libraries/findings.h"
#include "libraries/hooks/places.h"
#include "store/builder.h"
#include "support/host.h"

/* What a file's reader knows of all sources together. */
typedef struct {
    const char **masters; /* the paths of those among all sources */
    size_t master_count;
    tdb_text validators; /* the lines that the user's PyTorch would write; empty when unknown */
    const char *const *sources;
    size_t source_count;
    const char *library;   /* that the command is about; or NULL */
    bool wants_parameters; /* of kernels, which take time to read and only `diff` needs */
} tdb_surroundings;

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
    tdb_surroundings surroundings;
    tdb_placement place;
    bool is_named;    /* by the user. Only then are a master's contents there */
    const char *arch; /* the only one that will be asked about; NULL for any */

    /* The rest is for tdb_master_tools. */

    /* Gets a table that stands for each file which the master names. Its origin is that name. */
    tdb_builder *referrals;
    const tdb_table *referrer; /* the one that stands for this file */
} tdb_source_file;

/* For a library whose installed tables are a master for each arch, which names the other files of
 * its folder. A reader that fails may leave a table that tells questions so. */
typedef struct {
    bool (*is_master)(const char *path);
    bool (*recognises)(tdb_text contents);
    tdb_status (*read_master)(const tdb_source_file *file);
    tdb_status (*read_referred)(const tdb_source_file *file);
    /* Whether a table of a .tdb file was read by one of these two. */
    bool (*gave)(const tdb_table *table);
} tdb_master_tools;

/* What `import --git NAME` fetches. */
typedef struct {
    const char *name; /* NULL ends a list */
    const char *url;
    const char *const *paths; /* sparse-checkout patterns, which end with NULL */
    bool is_apart;            /* its files come only under its own name, or with a URL */
} tdb_repository;

typedef struct {
    bool (*recognises)(tdb_text contents);
    /* In its place, for a library whose files' names are a part of their tables. */
    bool (*claims)(const tdb_source_file *file);
    tdb_status (*read)(const tdb_source_file *file);

    /* The rest is optional. */

    /* Whether a file below a folder is worth opening. Without it, only named files are read. */
    bool (*wants)(const char *path);
    /* Fails when a wanted file that was not recognised looks like a damaged one of the library's.
     */
    tdb_status (*check_unrecognised)(const tdb_source_file *file);
    /* Adds the findings that show only in all tables together. */
    tdb_status (*check)(const void *index, tdb_findings *findings, tdb_error *error);
    const tdb_repository *repositories;
    const tdb_place *places;
    const tdb_master_tools *masters;
} tdb_reading_tools;

#endif
