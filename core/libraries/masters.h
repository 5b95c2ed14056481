/* The masters of installed libraries among the files of some sources, and the files that they name.
 */
#ifndef TDB_LIBRARIES_MASTERS_H
#define TDB_LIBRARIES_MASTERS_H

#include "libraries/reading.h"

/* A process loads one master for a library and an arch, so the tables of two never mix. Each of the
 * readings from `first` on empties its rivals before `first`, and fails at one after it. */
tdb_status tdb_settle_masters(const tdb_host *host, tdb_reading *readings, size_t first, size_t end,
                              tdb_error *error);

/* Adds a deferred reading for each file that the master names. They borrow from the arena. */
tdb_status tdb_plan_referrals(tdb_reading *master, tdb_arena *arena, tdb_buffer *readings,
                              tdb_error *error);

/* Whether no other file can have tables of a master's library, which would mix with those unread.
 */
bool tdb_masters_stand_alone(const tdb_reading *readings, size_t count);

#endif
