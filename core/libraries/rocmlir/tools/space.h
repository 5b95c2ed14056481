/* The compiler's tuning spaces, less the quick list that it appends to them. */
#ifndef TDB_ROCMLIR_SPACE_H
#define TDB_ROCMLIR_SPACE_H

#include "libraries/space.h"

tdb_status tdb_rocmlir_enumerate(const tdb_space_request *request, tdb_space *space,
                                 tdb_error *error);

#endif
