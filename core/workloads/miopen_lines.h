/* The MIOpenDriver commands that MIOpen logs. */
#ifndef TDB_WORKLOADS_MIOPEN_LINES_H
#define TDB_WORKLOADS_MIOPEN_LINES_H

#include "workloads/record.h"

/* The text starts with the program's name. A line gives a record for each of its directions. */
tdb_status tdb_miopen_line_read(tdb_text text, tdb_record_sink *sink);

#endif
