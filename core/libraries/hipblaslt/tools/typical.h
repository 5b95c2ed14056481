/* Problems that a table serves, for asking about the table itself. */
#ifndef TDB_HIPBLASLT_TYPICAL_H
#define TDB_HIPBLASLT_TYPICAL_H

#include "libraries/hipblaslt/lookup/request.h"
#include "libraries/library_tools.h"

/* Makes a problem of ordinary size, which asks for none of what the table offers beyond its type
 * or, when `is_richest`, for all of it. False when no call can have the table's type. */
bool tdb_typical_problem(const tdb_logic_table *file, bool is_richest, tdb_problem *problem);

/* Gives it a row's size. False when no problem can have that. */
bool tdb_resize_problem(tdb_problem *problem, const int64_t size[TDB_LOGIC_COLUMNS]);

/* A device for which the table is meant. */
tdb_device tdb_typical_device(const tdb_logic_table *file);

tdb_status tdb_hipblaslt_visit_sizes(const void *opened, const tdb_tuned_search *search);

#endif
