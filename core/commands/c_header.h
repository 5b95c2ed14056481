#ifndef TDB_COMMANDS_C_HEADER_H
#define TDB_COMMANDS_C_HEADER_H

#include "libraries/library_tools.h"

/* A .tdb file as a C array, named after the file that it is written to. */
extern const tdb_export_format tdb_c_header_format;

#endif
