#ifndef TDB_ROCPRIM_READER_H
#define TDB_ROCPRIM_READER_H

#include "libraries/library_tools.h"

bool tdb_rocprim_wants(const char *path);
bool tdb_rocprim_recognises(tdb_text contents);
tdb_status tdb_rocprim_read(const tdb_source_file *file);

#endif
