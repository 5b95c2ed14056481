/* Turns a logic file into a table. */
#ifndef TDB_HIPBLASLT_READER_H
#define TDB_HIPBLASLT_READER_H

#include "libraries/library_tools.h"

bool tdb_hipblaslt_recognises(tdb_text contents);
tdb_status tdb_hipblaslt_check_unrecognised(const tdb_source_file *file);
tdb_status tdb_hipblaslt_read(const tdb_source_file *file);

#endif
