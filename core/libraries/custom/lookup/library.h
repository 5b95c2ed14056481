#ifndef TDB_CUSTOM_LOOKUP_LIBRARY_H
#define TDB_CUSTOM_LOOKUP_LIBRARY_H

#include "libraries/library.h"

extern const tdb_library tdb_custom_library;

#endif
