/* From options to a database and a query. */
#ifndef TDB_COMMANDS_QUERY_H
#define TDB_COMMANDS_QUERY_H

#include "commands/arguments.h"

/* Opens the --db sources, and the operands if they are sources too. With none, gives the caller's
 * default, else the bundled database, else NULL. */
tdb_status tdb_open_any_sources(tdb_invocation *run, bool with_operands, const tdb_db **db);

/* The same, but fails in place of giving NULL. */
tdb_status tdb_open_sources(tdb_invocation *run, bool with_operands, const tdb_db **db);

bool tdb_names_device(const tdb_invocation *run);
tdb_status tdb_read_device(const tdb_invocation *run, tdb_device *device);

/* Fills all of a query but its device and problem, from the environment and then the options. */
tdb_status tdb_read_query(tdb_invocation *run, const tdb_db *db, tdb_query *query);

#endif
