/* A command's options and operands. */
#ifndef TDB_COMMANDS_ARGUMENTS_H
#define TDB_COMMANDS_ARGUMENTS_H

#include "commands/command.h"

/* The command's lists of options, one after another; NULL past the last. `title` gets the name of
 * the library whose list it is, or NULL. */
const tdb_option *tdb_command_options(const tdb_command *command, size_t position,
                                      const char **title);

tdb_status tdb_arguments_parse(tdb_invocation *run, const tdb_command *command,
                               const char *const *arguments, size_t count);

/* The option's last value, "" for a switch, or NULL when it was not given. */
const char *tdb_argument(const tdb_invocation *run, const char *name);

/* Leaves `number` alone when the option was not given. */
tdb_status tdb_number_argument(const tdb_invocation *run, const char *name, uint32_t lowest,
                               uint32_t highest, uint32_t *number);

/* The same for a time such as 90, 20m or 8h. */
tdb_status tdb_seconds_argument(const tdb_invocation *run, const char *option, double *seconds);

/* Every value of an option, in order, and then the operands if they are asked for. */
tdb_status tdb_all_arguments(tdb_invocation *run, const char *name, bool with_operands,
                             tdb_strings *values);

/* Fails when the file that `option` writes is one of `inputs`. */
tdb_status tdb_check_is_no_input(const tdb_invocation *run, tdb_strings inputs, const char *option,
                                 const char *path);

/* The value of -o, which must be given and must not be one of `inputs`. */
tdb_status tdb_output_argument(const tdb_invocation *run, tdb_strings inputs, const char *example,
                               const char **path);

#endif
