/* From a command's sources to a database: those that it names, the installed libraries, or the
 * bundled database. Whatever is taken without being named is told in a note. */
#ifndef TDB_COMMANDS_OPENING_H
#define TDB_COMMANDS_OPENING_H

#include "commands/arguments.h"

/* As tdb_sources_open, where "installed" stands for the tables of the installed libraries. */
tdb_status tdb_open_named(tdb_invocation *run, const char *const *paths, size_t count,
                          tdb_sources *sources);

/* Opens the --db sources, and the operands if they are sources too. With none, gives the caller's
 * default, else the installed tables of --library, else the bundled database, else NULL. */
tdb_status tdb_open_any_sources(tdb_invocation *run, bool with_operands, const tdb_db **db);

/* The same, but fails in place of giving NULL. */
tdb_status tdb_open_sources(tdb_invocation *run, bool with_operands, const tdb_db **db);

/* For a command that has read its problems after tdb_open_any_sources. Where no source or library
 * is named, a library's own lines ask the installed library: this replaces `db`, and gives each
 * record the library that is to answer it. Then it fails as tdb_open_sources does. */
tdb_status tdb_open_sources_for(tdb_invocation *run, tdb_buffer *records, const tdb_db **db);

/* Where the sources were opened lazily, reads a pending answer's table, or with NULL all of their
 * arch. This can replace `db`. */
tdb_status tdb_reach_tables(tdb_invocation *run, const tdb_table_info *table, const tdb_db **db);

/* Whether nothing has named a source, so that the problems decide which are opened. */
bool tdb_may_ask_machine(const tdb_invocation *run, const tdb_db *db);

#endif
