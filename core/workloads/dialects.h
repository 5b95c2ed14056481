/* The registry of dialects. */
#ifndef TDB_WORKLOADS_DIALECTS_H
#define TDB_WORKLOADS_DIALECTS_H

#include "workloads/dialect.h"

/* In the order in which they are asked. Ends with NULL. */
extern const tdb_dialect *const tdb_dialects[];

#endif
