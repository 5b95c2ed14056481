#ifndef TDB_ROCPRIM_WRITER_H
#define TDB_ROCPRIM_WRITER_H

#include "libraries/library_tools.h"

/* Updates a header, or all below a folder. None is saved unless all can be updated. */
tdb_status tdb_rocprim_write(const tdb_export *job);

#endif
