#ifndef TDB_ROCMLIR_TOOLS_LIBRARY_H
#define TDB_ROCMLIR_TOOLS_LIBRARY_H

#include "libraries/library_tools.h"

extern const tdb_library_tools tdb_rocmlir_tools;

#endif
