/* What a keyed table's rows say, for comparing it with others. Both are as in tdb_coverage_tools.
 */
#ifndef TDB_KEYED_CONTENTS_H
#define TDB_KEYED_CONTENTS_H

#include "libraries/hooks/coverage.h"

void tdb_list_keyed_speeds(const void *index, const tdb_table_info *table, tdb_buffer *speeds);
bool tdb_fingerprint_keyed(const void *index, const tdb_table_info *table, bool is_whole,
                           tdb_fingerprint *print);

#endif
