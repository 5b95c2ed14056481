/* Turns SOURCE arguments (.tdb files, libraries' own files, folders) into a database. */
#ifndef TDB_LIBRARIES_SOURCES_H
#define TDB_LIBRARIES_SOURCES_H

#include "libraries/library_tools.h"

/* Starts as {0}, or with the members before `file_count` set. */
typedef struct {
    bool keeps_going; /* a file of a folder that cannot be read is reported, and is no failure */
    tdb_findings *findings; /* gets those files and all defects, which are otherwise printed */
    bool is_overlay;        /* later sources are meant to replace tables, so that is no warning */
    /* Tables are read and prepared only when tdb_sources_reach is told that they are needed. */
    bool is_lazy;
    const char *arch;    /* the only one that will be asked about; NULL for any */
    bool is_never_asked; /* its tables are only listed or copied, and need no preparing */
    tdb_text validators; /* as in tdb_surroundings, like the next */
    const char *library;
    bool wants_parameters;
    /* A path that is one of these, by its address, is read as its library reads that place. */
    tdb_found_places places;
    size_t file_count;
    size_t unreadable_count;
    tdb_db *db;
    tdb_text mapped;   /* a lone .tdb file is read in place */
    tdb_buffer built;  /* anything else is imported first */
    tdb_names masters; /* the paths of those that were read */
    /* What it takes to read more. */
    tdb_arena arena;
    tdb_builder builder;
    tdb_buffer referred; /* a tdb_reading for each file that a master names */
} tdb_sources;

/* Call tdb_sources_close whether or not this succeeds. */
tdb_status tdb_sources_open(const tdb_host *host, const char *const *paths, size_t path_count,
                            tdb_sources *sources, tdb_error *error);

/* Makes lazy sources ready for the table of a pending answer, or with NULL for all of their arch.
 * This may replace `db`, which ends the life of all that came from it. */
tdb_status tdb_sources_reach(const tdb_host *host, tdb_sources *sources,
                             const tdb_table_info *table, tdb_error *error);

void tdb_sources_close(const tdb_host *host, tdb_sources *sources);

#endif
