/* Users' files of picks as sources, and as formats of `export`. */
#ifndef TDB_HIPBLASLT_OVERRIDE_FILES_H
#define TDB_HIPBLASLT_OVERRIDE_FILES_H

#include "libraries/hipblaslt/lookup/override_table.h"
#include "libraries/hooks/export.h"
#include "libraries/hooks/reading.h"

extern const tdb_export_format tdb_override_formats[TDB_OVERRIDE_KIND_COUNT + 1];

/* As in tdb_override_tools. */
bool tdb_identify_override_file(tdb_text contents, tdb_override_facts *facts);
bool tdb_describe_overrides(const tdb_table_info *table, tdb_override_facts *facts);
tdb_status tdb_visit_overrides(const void *index, const tdb_table_info *table,
                               const tdb_query *query, tdb_winner_visitor visit, void *state,
                               tdb_error *error);

/* The file must be one that is recognised. */
tdb_status tdb_read_overrides(const tdb_source_file *file);

#endif
