/* What a logic table's rows say, for comparing it with others. Both are as in tdb_coverage_tools.
 */
#ifndef TDB_HIPBLASLT_CONTENTS_H
#define TDB_HIPBLASLT_CONTENTS_H

#include "libraries/hooks/coverage.h"

void tdb_list_logic_speeds(const void *index, const tdb_table_info *table, tdb_buffer *speeds);

/* Goes by sizes and tiles, since a copy is rebuilt for its arch and gets other names. */
bool tdb_fingerprint_logic(const void *index, const tdb_table_info *table, bool is_whole,
                           tdb_fingerprint *print);

#endif
