/* The lines of PyTorch's TunableOp files. */
#ifndef TDB_WORKLOADS_TUNABLEOP_H
#define TDB_WORKLOADS_TUNABLEOP_H

#include "workloads/dialect.h"

extern const tdb_dialect tdb_tunableop_dialect;

#endif
