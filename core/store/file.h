/* The container of a .tdb file. */
#ifndef TDB_STORE_FILE_H
#define TDB_STORE_FILE_H

#include "store/table.h"
#include "support/arena.h"

typedef struct {
    tdb_table *tables;
    size_t count;
} tdb_tables;

bool tdb_file_has_magic(tdb_bytes file);

/* Validates header, checksum, directory, the tables' common parts and their order. */
tdb_status tdb_file_open(tdb_bytes file, tdb_arena *arena, tdb_tables *tables, tdb_error *error);

#endif
