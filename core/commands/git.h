/* Fetches a repository's tuning files, and nothing else of it. */
#ifndef TDB_COMMANDS_GIT_H
#define TDB_COMMANDS_GIT_H

#include "commands/command.h"

/* `location` is URL[@REF], where a library's name stands for its public repository. Gives the
 * folder of the checkout, which lasts until the command has ended. */
tdb_status tdb_git_fetch(tdb_invocation *run, const char *location, const char **folder);

#endif
