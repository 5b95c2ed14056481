/* Questions that show a table, or a library, at work. */
#ifndef TDB_ANALYSIS_EXAMPLES_H
#define TDB_ANALYSIS_EXAMPLES_H

#include "analysis/tuned.h"

/* The table's device, and a problem of ordinary size that it has or is meant for. `is_found` is
 * false for a table that no problem reaches. */
tdb_status tdb_table_example(const tdb_db *db, const tdb_table_info *table, tdb_question *example,
                             bool *is_found, tdb_error *error);

/* The table that best stands for its library: measured, of a common kind, and large. */
const tdb_table_info *tdb_leading_table(const tdb_loaded_library *loaded);

#endif
