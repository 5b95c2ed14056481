/* An open database: a file's tables, grouped by library. */
#ifndef TDB_LIBRARIES_DATABASE_H
#define TDB_LIBRARIES_DATABASE_H

#include "libraries/library.h"

/* A library that the file has tables of. */
typedef struct {
    const tdb_library *library;
    tdb_tables tables;
    const void *index;
} tdb_loaded_library;

struct tdb_db {
    tdb_arena arena;
    tdb_bytes file;
    tdb_tables tables;
    const tdb_library **linked; /* all that it was opened with */
    size_t linked_count;
    tdb_loaded_library *libraries;
    size_t library_count;
};

/* As tdb_open_with, but prepares no table. */
tdb_status tdb_open_unprepared(const tdb_library *const *libraries, size_t library_count,
                               tdb_bytes file, tdb_db **db, tdb_error *error);

/* No other thread may use the database meanwhile, and after a failure none may. */
tdb_status tdb_db_prepare(tdb_db *db, tdb_table_scope scope, tdb_error *error);

/* NULL when the database has no table of that library. */
const tdb_loaded_library *tdb_db_library(const tdb_db *db, const char *library);

/* The library that the query names, else the one that suits it best. NULL when there is none. */
const tdb_loaded_library *tdb_db_choose_library(const tdb_db *db, const tdb_query *query);

#endif
