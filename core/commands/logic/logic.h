/* `tunedb logic`, which maintains logic files. Its actions get their files as the operands. */
#ifndef TDB_COMMANDS_LOGIC_LOGIC_H
#define TDB_COMMANDS_LOGIC_LOGIC_H

#include "commands/arguments.h"
#include "libraries/hipblaslt/tools/logic.h"

extern const tdb_command tdb_logic_command;

tdb_status tdb_logic_scan(tdb_invocation *run);
tdb_status tdb_logic_scope(tdb_invocation *run);
tdb_status tdb_logic_derive(tdb_invocation *run);
tdb_status tdb_logic_merge(tdb_invocation *run);

/* Writes the file with the edits made, and frees them. */
tdb_status tdb_logic_save(tdb_invocation *run, const tdb_logic *logic, tdb_edits *edits,
                          const char *path);

#endif
