/* From options to a device and a query. */
#ifndef TDB_COMMANDS_QUERY_H
#define TDB_COMMANDS_QUERY_H

#include "commands/arguments.h"

bool tdb_names_device(const tdb_invocation *run);
tdb_status tdb_read_device(const tdb_invocation *run, tdb_device *device);

/* The same, but with neither --arch nor --gpu it takes the local GPU. */
tdb_status tdb_choose_device(tdb_invocation *run, tdb_device *device);

/* Fills all of a query but its device and problem, from the environment and then the options. */
tdb_status tdb_read_query(tdb_invocation *run, const tdb_db *db, tdb_query *query);

#endif
