/* Telling one build of a library's tables from another, since solution numbers mean nothing in
 * another build. */
#ifndef TDB_MACHINE_BUILD_MARK_H
#define TDB_MACHINE_BUILD_MARK_H

#include "libraries/hooks/installed.h"

/* The folder that holds an arch's files: its subfolder of `tables`, if it has one. */
const char *tdb_arch_folder(const tdb_host *host, const char *tables, const char *arch,
                            tdb_path *storage);

typedef tdb_status (*tdb_table_file_visitor)(void *state, const char *name, tdb_text contents);

/* Visits the files of tables in `folder` that can serve the arch, in a fixed order. Fails when
 * none is the arch's. */
tdb_status tdb_visit_table_files(const tdb_host *host, const char *folder, const char *arch,
                                 tdb_table_file_visitor visit, void *state, tdb_error *error);

/* Gives 16 hex digits that follow from the names and contents of those files alone. An overlay has
 * the mark of the installation beneath it. */
tdb_status tdb_mark_build(const tdb_host *host, const char *tables, const char *arch, char mark[17],
                          tdb_error *error);

#endif
