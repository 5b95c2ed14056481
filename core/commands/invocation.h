/* The course of one command's run. */
#ifndef TDB_COMMANDS_INVOCATION_H
#define TDB_COMMANDS_INVOCATION_H

#include "commands/command.h"

bool tdb_asks_for_help(const char *argument);

/* Writes its help instead if the arguments ask for that. */
tdb_status tdb_run_command(tdb_invocation *run, const tdb_command *command,
                           const char *const *arguments, size_t count);

/* Prints what the run has left, releases it, and gives its exit status. */
int tdb_conclude(tdb_invocation *run, tdb_status status);

/* As tdb_run, for a program that is one command. */
int tdb_run_program(const tdb_host *host, const tdb_command *command, const char *const *arguments,
                    size_t argument_count);

/* Runs a command as one step of another, and adds what it leaves for printing to `printed`. */
tdb_status tdb_run_step(const tdb_invocation *whole, const tdb_command *command,
                        tdb_strings arguments, tdb_buffer *printed, bool *is_unanswered);

#endif
