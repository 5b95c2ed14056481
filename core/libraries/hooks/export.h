/* The formats in which a library's tables are written back. */
#ifndef TDB_LIBRARIES_HOOKS_EXPORT_H
#define TDB_LIBRARIES_HOOKS_EXPORT_H

#include "libraries/hooks/overrides.h"

typedef struct {
    const char *path;
    const tdb_db *db;
} tdb_export_source;

typedef struct {
    const tdb_host *host;
    const tdb_db *db; /* only the tables to write */
    const char *path;
    const char *arch; /* as the user spelled it, or NULL */
    tdb_error *error;
    /* In place of `db`, for a format that merges. */
    const tdb_export_source *sources;
    size_t source_count;
    size_t *
        list_count; /* for a format of lists, which lowers it if it joins some or leaves some out */
    /* For a format that takes keys. */
    const char *keys; /* a file of those to write; NULL for the destination's own */
    bool predicts;    /* for the keys that have no winner */
} tdb_export;

typedef struct {
    const char *name;
    const char *help;
    const char *file;  /* the usual name of what it writes */
    bool writes_lists; /* gets each arch's lists in place of the measured tables */
    tdb_status (*write)(const tdb_export *job);
    bool updates; /* changes a library's files in place */
    /* In place of `write`, for a file that names an installed library's solutions. */
    tdb_status (*write_winners)(const tdb_winner_job *job, tdb_buffer *out);
    const char *reader; /* the installed library that reads such a file; NULL for PyTorch */
    bool merges;        /* the rows of all sources, of which none replaces another's tables */
    bool takes_keys;    /* fills in the answers to a program's own keys */
    bool takes_logic;   /* writes a grid, with the solutions of the library's logic files */
} tdb_export_format;

/* Optional. */
typedef struct {
    const tdb_export_format *formats;
    size_t format_count;
} tdb_export_tools;

#endif
