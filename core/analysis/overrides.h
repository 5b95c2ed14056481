/* The users' files of picks, of whichever library. */
#ifndef TDB_ANALYSIS_OVERRIDES_H
#define TDB_ANALYSIS_OVERRIDES_H

#include "libraries/library_tools.h"

/* The files that are worth identifying where a source may be a pipe, which can be read only once.
 */
#define TDB_OVERRIDE_ENDINGS ".csv .tsv .txt"

/* False for the contents, or the first lines, of any other file. */
bool tdb_identify_override_text(tdb_text contents, tdb_override_facts *facts);

/* False for a path that is no such file, or cannot be read. */
bool tdb_identify_overrides(const tdb_host *host, const char *path, tdb_override_facts *facts);

/* False for a table that was not read from such a file. */
bool tdb_is_override(const tdb_table_info *table, tdb_override_facts *facts);

/* Visits the winners of all such tables. */
tdb_status tdb_visit_overridden(const tdb_db *db, const tdb_query *query, tdb_winner_visitor visit,
                                void *state, tdb_error *error);

#endif
