/* The nodes of an installed library's tree that name solutions. */
#ifndef TDB_HIPBLASLT_LEAVES_H
#define TDB_HIPBLASLT_LEAVES_H

#include "libraries/hipblaslt/tools/dat_file.h"
#include "libraries/hipblaslt/tools/gate.h"

/* Gives the draft its kind, rows and solutions, and adds to its gate what all of those ask of a
 * call. Of a node that tunedb cannot search, `what` gets the name, and the kind is TDB_UNMODELLED.
 * `number` counts the file's leaves from 1. */
tdb_status tdb_read_leaf(tdb_dat_file *file, const tdb_packed *node, uint32_t number,
                         tdb_logic_draft *draft, tdb_buffer *what);

#endif
