/* An open database: a file's tables, grouped by library. */
#ifndef TDB_LIBRARIES_DATABASE_H
#define TDB_LIBRARIES_DATABASE_H

#include "libraries/library.h"

#define TDB_MAX_LIBRARIES 8

typedef struct {
    const tdb_library *library;
    tdb_tables tables;
    const void *index;
} tdb_shelf;

struct tdb_db {
    tdb_arena arena;
    tdb_bytes file;
    tdb_tables tables;
    tdb_shelf shelves[TDB_MAX_LIBRARIES];
    size_t shelf_count;
};

/* NULL when the database has no table of that library. */
const tdb_shelf *tdb_db_shelf(const tdb_db *db, const char *library);

/* The library that the query names, else the one that suits it best. NULL when there is none. */
const tdb_shelf *tdb_db_choose_shelf(const tdb_db *db, const tdb_query *query);

#endif
