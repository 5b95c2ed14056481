/* Turns the predicates of an installed library into conditions. */
#ifndef TDB_HIPBLASLT_PREDICATES_H
#define TDB_HIPBLASLT_PREDICATES_H

#include "libraries/hipblaslt/tools/predicate_rules.h"

#define TDB_MAX_CONDITIONS 1024 /* of one solution, or on the way to one table */

/* Adds rows that all hold exactly when the predicate does. NULL always holds. */
tdb_status tdb_read_predicate(tdb_predicate_reader *reader, const tdb_packed *predicate,
                              tdb_buffer *rows);

#endif
