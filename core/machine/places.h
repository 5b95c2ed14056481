/* The files and folders from which libraries on this machine read their tables. */
#ifndef TDB_MACHINE_PLACES_H
#define TDB_MACHINE_PLACES_H

#include "libraries/library_tools.h"

/* In the order of their libraries. What a variable names is listed even if it is not there. */
tdb_status tdb_find_places(const tdb_host *host, tdb_arena *arena, tdb_found_places *found,
                           tdb_error *error);

/* Whether any of the library's places has a file. */
bool tdb_has_place(tdb_found_places found, const char *library);

#endif
