/* The lines of PyTorch's TunableOp files, tuned or not. */
#ifndef TDB_WORKLOADS_TUNABLEOP_H
#define TDB_WORKLOADS_TUNABLEOP_H

#include "workloads/record.h"

/* The text starts with the operator's name, such as GemmTunableOp_Half_TN. */
tdb_status tdb_tunableop_read(tdb_text text, tdb_record_sink *sink);

/* The text starts with "Validator". */
tdb_status tdb_validator_read(tdb_text text, tdb_record_sink *sink);

#endif
