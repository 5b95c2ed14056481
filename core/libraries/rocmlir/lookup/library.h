#ifndef TDB_ROCMLIR_LOOKUP_LIBRARY_H
#define TDB_ROCMLIR_LOOKUP_LIBRARY_H

#include "libraries/library.h"

extern const tdb_library tdb_rocmlir_library;

#endif
