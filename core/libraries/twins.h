/* The installed files of other archs that have the same name as one of this arch. */
#ifndef TDB_LIBRARIES_TWINS_H
#define TDB_LIBRARIES_TWINS_H

#include "libraries/library_tools.h"

/* The table lives only during the call, and takes itself for one of the asking table's arch. */
typedef tdb_status (*tdb_twin_visitor)(void *state, const tdb_table_info *table, const char *arch,
                                       const char *name);

/* Reads the twins of the table's file for the earlier archs of its family, in the folders of these
 * masters. One that is missing or damaged is passed over. */
tdb_status tdb_visit_twins(const tdb_host *host, const tdb_names *masters,
                           const tdb_table_info *table, tdb_twin_visitor visit, void *state,
                           tdb_error *error);

#endif
