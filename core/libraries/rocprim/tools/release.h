/* config_types.hpp, which tells the archs and GPUs that a release of rocPRIM knows. */
#ifndef TDB_ROCPRIM_RELEASE_H
#define TDB_ROCPRIM_RELEASE_H

#include "libraries/library_tools.h"

bool tdb_release_recognises(tdb_text contents);

tdb_status tdb_release_read(const tdb_source_file *file);

/* Reads the one that belongs to a config header, if the header's source does not reach it. */
tdb_status tdb_release_read_beside(const tdb_source_file *header);

#endif
