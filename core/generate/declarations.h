/* A kernel's parameters as its results declare them: "rows=4|1|2|8,unroll=0|1", each default first.
 * They say what rows mean that are older than a parameter. */
#ifndef TDB_GENERATE_DECLARATIONS_H
#define TDB_GENERATE_DECLARATIONS_H

#include "generate/measurements.h"

#define TDB_MAX_DECLARATIONS 4096

/* Replaces what the file that is being read has declared of this kernel. */
tdb_status tdb_declare(tdb_measurements *measurements, tdb_text kernel, tdb_text parameters,
                       tdb_error *error);

/* The kernel's latest declaration; empty when it has none. */
tdb_text tdb_declared(const tdb_measurements *measurements, const char *kernel);

/* Gives rows the defaults of the parameters that they lack, leaves out those with a parameter or
 * value that is gone, and tells the user. `changed_database` is set if a database's row was either.
 */
tdb_status tdb_apply_declarations(const tdb_host *host, tdb_measurements *measurements,
                                  bool *changed_database, tdb_error *error);

#endif
