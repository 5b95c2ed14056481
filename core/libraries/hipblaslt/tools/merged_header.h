/* The header of a merged logic file. */
#ifndef TDB_HIPBLASLT_TOOLS_MERGED_HEADER_H
#define TDB_HIPBLASLT_TOOLS_MERGED_HEADER_H

#include "libraries/hipblaslt/tools/merge_values.h"

/* Fails unless the two files are versions of one table. */
tdb_status tdb_check_mergeable(const tdb_logic *const *files, tdb_error *error);

/* Makes the whole document from the base's header and the three parts that the merge has made. */
tdb_status tdb_assemble_logic(const tdb_logic *const *files,
                              const tdb_node *made[TDB_LOGIC_PART_COUNT], bool as_list,
                              tdb_arena *arena, tdb_node *root, tdb_error *error);

#endif
