/* The paths at which a machine's GPUs and libraries are looked for. */
#ifndef TDB_MACHINE_PATHS_H
#define TDB_MACHINE_PATHS_H

#include "support/folder.h"
#include "support/versions.h"

/* Adds an absolute path as it is below TUNEDB_SYSROOT, and any other as it is. */
void tdb_add_machine_path(const tdb_host *host, tdb_text path, tdb_buffer *out);

/* These two give a copy in the arena. For lack of memory they set `failed`, and give "". */
const char *tdb_keep_machine_path(const tdb_host *host, tdb_text path, const char *ending,
                                  tdb_arena *arena, bool *failed);
tdb_text tdb_keep_variable(const tdb_host *host, const char *name, tdb_arena *arena, bool *failed);

/* Visits the folders that the blank-separated patterns name below `folder`, or with none that
 * itself. One '*' in a part stands for any letters, and higher versions come first. A folder that
 * cannot be listed has no matches. */
tdb_status tdb_visit_matches(const tdb_host *host, const char *folder, tdb_text patterns,
                             tdb_path_visitor visit, void *state, tdb_error *error);

/* Adds a folder's entries of one kind to `names`, an array of strings in the arena, by version.
 * Fails only for lack of memory. */
tdb_status tdb_list_names(const tdb_host *host, const char *folder, tdb_path_kind kind,
                          tdb_arena *arena, tdb_buffer *names, tdb_error *error);

#endif
