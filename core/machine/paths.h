/* The paths at which a machine's GPUs and libraries are looked for. */
#ifndef TDB_MACHINE_PATHS_H
#define TDB_MACHINE_PATHS_H

#include "support/folder.h"

/* Adds an absolute path as it is below TUNEDB_SYSROOT, and any other as it is. */
void tdb_add_machine_path(const tdb_host *host, tdb_text path, tdb_buffer *out);

/* Visits the folders that `pattern` names below `folder`. One '*' in a part stands for any letters,
 * and higher versions come first. A folder that cannot be listed has no matches. */
tdb_status tdb_visit_matches(const tdb_host *host, const char *folder, tdb_text pattern,
                             tdb_path_visitor visit, void *state, tdb_error *error);

/* Orders strings with their runs of digits as numbers, for arrays of strings. */
int tdb_compare_versions(const void *left, const void *right);

/* Adds a folder's entries of one kind to `names`, an array of strings in the arena, in that order.
 * Fails only for lack of memory. */
tdb_status tdb_list_names(const tdb_host *host, const char *folder, tdb_path_kind kind,
                          tdb_arena *arena, tdb_buffer *names, tdb_error *error);

#endif
