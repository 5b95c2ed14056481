/* The names that a measured table of format 1 stands for, as it stored none. They never change. */
#ifndef TDB_BEST_LOOKUP_FORMAT_1_H
#define TDB_BEST_LOOKUP_FORMAT_1_H

#include "support/text.h"
#include "tunedb/lookup.h"

/* All are blank-separated. Its features are the common ones, and then some of its fields. */
extern const char tdb_format_1_effects[];
extern const char tdb_format_1_common_features[];

/* The columns that format 1 stored; empty for an operation that it did not have. */
tdb_text tdb_format_1_columns(tdb_operation operation);
tdb_text tdb_format_1_field_features(tdb_operation operation);

#endif
