/* The two expressions of a header's row. */
#ifndef TDB_ROCPRIM_EXPRESSIONS_H
#define TDB_ROCPRIM_EXPRESSIONS_H

#include "libraries/rocprim/tools/header_row.h"

/* Sets the row's bucket and condition. Its type names must be set. */
tdb_status tdb_take_condition(tdb_tokens *tokens, tdb_header_row *row, tdb_error *error);

/* Takes a config, `name<...>` or `name{...}`, and sets the row's values. */
tdb_status tdb_take_values(tdb_tokens *tokens, tdb_header_row *row, tdb_error *error);

#endif
