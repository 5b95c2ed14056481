/* The count that `uniq -c` puts before a line, told from a logger's date, rank or process id. */
#ifndef TDB_WORKLOADS_COUNTS_H
#define TDB_WORKLOADS_COUNTS_H

#include "support/text.h"

/* Takes the count off the front of a line that still has its leading blanks; 1 without one. */
uint64_t tdb_take_count(tdb_text *line);

/* The count behind the "FILE:" of a `grep` over counted logs; 1 without one. */
uint64_t tdb_find_count_after_name(tdb_text line);

#endif
