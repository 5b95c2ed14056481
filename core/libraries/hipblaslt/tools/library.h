#ifndef TDB_HIPBLASLT_TOOLS_LIBRARY_H
#define TDB_HIPBLASLT_TOOLS_LIBRARY_H

#include "libraries/library_tools.h"

extern const tdb_library_tools tdb_hipblaslt_tools;

#endif
