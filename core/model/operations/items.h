/* What the operations on a row of items share. */
#ifndef TDB_MODEL_OPERATIONS_ITEMS_H
#define TDB_MODEL_OPERATIONS_ITEMS_H

#include "model/problem.h"

#define TDB_MAX_ITEM_BYTES 65535
#define TDB_ITEM_TYPES (TDB_TYPE_BIT(TDB_STRUCT + 1) - 1)

/* rocPRIM tunes on this many items. */
#define TDB_LENGTH_FIELD TDB_FIELD("n", SIZE, primitive.n, "length items", .fallback = 1 << 25)

/* Fails unless the sizes go with the types. */
tdb_status tdb_items_check_sizes(const tdb_problem *problem, tdb_error *error);

/* The items are one column, and each takes one operation, one read and one write. */
tdb_gemm_shape tdb_items_shape(const tdb_problem *problem, int64_t kernel);
double tdb_items_flops(const tdb_problem *problem);
double tdb_items_bytes(const tdb_problem *problem);

#endif
