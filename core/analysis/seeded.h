/* Random queries that reach all of a library's tables for a device. */
#ifndef TDB_ANALYSIS_SEEDED_H
#define TDB_ANALYSIS_SEEDED_H

#include "libraries/hooks/installed.h"
#include "support/names.h"

/* Starts with its first three members set. */
typedef struct {
    const tdb_installable *kind;
    tdb_query query; /* that each one starts from */
    uint64_t random;
    tdb_buffer samples; /* some of each table's tuned problems */
    tdb_names sizes;    /* that have been drawn */
} tdb_seeder;

/* Call tdb_seeder_close whether or not this succeeds. */
tdb_status tdb_seeder_open(tdb_seeder *seeder, const tdb_db *db, tdb_error *error);
void tdb_seeder_close(tdb_seeder *seeder);

/* The same seed and tables give the same sequence on every platform. No size comes twice, as the
 * library would have to be loaded afresh for it. */
tdb_status tdb_seeder_next(tdb_seeder *seeder, tdb_query *query, tdb_problem *problem,
                           tdb_error *error);

#endif
