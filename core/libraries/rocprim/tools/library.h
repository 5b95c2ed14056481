#ifndef TDB_ROCPRIM_TOOLS_LIBRARY_H
#define TDB_ROCPRIM_TOOLS_LIBRARY_H

#include "libraries/library_tools.h"

extern const tdb_library_tools tdb_rocprim_tools;

#endif
