/* Finds an installed solution among the logic files that it was built from. */
#ifndef TDB_HIPBLASLT_SOLUTION_SOURCES_H
#define TDB_HIPBLASLT_SOLUTION_SOURCES_H

#include "libraries/hipblaslt/tools/placing.h"

typedef struct {
    const tdb_table_info *table; /* NULL when none matches */
    uint32_t position;
} tdb_solution_source;

/* Takes only tables of the solution's arch and problem type. Fails when no solution there has its
 * parameters, or when two different ones may. */
tdb_status tdb_find_solution_source(const tdb_db *logic, const tdb_placed_winner *placed,
                                    tdb_solution_source *source, tdb_error *error);

#endif
