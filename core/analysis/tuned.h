#ifndef TDB_ANALYSIS_TUNED_H
#define TDB_ANALYSIS_TUNED_H

#include "libraries/database.h"
#include "libraries/library_tools.h"

/* Visits every problem that a library's tables were tuned for, as far as they tell. */
tdb_status tdb_visit_tuned(const tdb_shelf *shelf, tdb_tuned_visitor visit, void *state,
                           tdb_error *error);

#endif
