/* Turns SOURCE arguments (.tdb files, libraries' own files, folders) into a database. */
#ifndef TDB_LIBRARIES_SOURCES_H
#define TDB_LIBRARIES_SOURCES_H

#include "libraries/library_tools.h"

/* Starts as {0}, or with its first three members set. */
typedef struct {
    bool keeps_going; /* a file of a folder that cannot be read is reported, and is no failure */
    tdb_findings *findings; /* gets those files and all defects, which are otherwise printed */
    bool is_overlay;        /* later sources are meant to replace tables, so that is no warning */
    size_t file_count;
    size_t unreadable_count;
    tdb_db *db;
    tdb_text mapped;  /* a lone .tdb file is read in place */
    tdb_buffer built; /* anything else is imported first */
} tdb_sources;

/* Call tdb_sources_close whether or not this succeeds. */
tdb_status tdb_sources_open(const tdb_host *host, const char *const *paths, size_t path_count,
                            tdb_sources *sources, tdb_error *error);

void tdb_sources_close(const tdb_host *host, tdb_sources *sources);

#endif
