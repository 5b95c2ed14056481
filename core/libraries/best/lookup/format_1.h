/* The names that a measured table of format 1 stands for, as it stored none. They never change. */
#ifndef TDB_BEST_LOOKUP_FORMAT_1_H
#define TDB_BEST_LOOKUP_FORMAT_1_H

#include "support/text.h"
#include "tunedb/lookup.h"

/* What its parts KEYS and MODL would hold. Empty for an operation that it did not have. */
tdb_text tdb_format_1_columns(tdb_operation operation);
tdb_text tdb_format_1_model(tdb_operation operation);

#endif
