#ifndef TDB_COMMANDS_HELP_H
#define TDB_COMMANDS_HELP_H

#include "commands/command.h"

void tdb_write_overview(tdb_invocation *run, const tdb_command *const *commands, size_t count);
void tdb_write_help(tdb_invocation *run, const tdb_command *command);

#endif
