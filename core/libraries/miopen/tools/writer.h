/* MIOpen's own files. */
#ifndef TDB_MIOPEN_TOOLS_WRITER_H
#define TDB_MIOPEN_TOOLS_WRITER_H

#include "libraries/hooks/export.h"

tdb_status tdb_miopen_export(const tdb_export *job);

#endif
