#ifndef TDB_CUSTOM_TOOLS_LIBRARY_H
#define TDB_CUSTOM_TOOLS_LIBRARY_H

#include "libraries/library_tools.h"

extern const tdb_library_tools tdb_custom_tools;

#endif
