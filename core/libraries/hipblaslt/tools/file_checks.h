/* The defects that show in one logic file, and the rules of upstream's logic check. */
#ifndef TDB_HIPBLASLT_FILE_CHECKS_H
#define TDB_HIPBLASLT_FILE_CHECKS_H

#include "libraries/findings.h"
#include "libraries/hipblaslt/tools/logic.h"

/* `stored` is the file's table. The rows of `logic` are in the order of the search. */
tdb_status tdb_check_logic_file(const tdb_logic *logic, const tdb_logic_table *stored,
                                tdb_findings *findings, tdb_error *error);

#endif
