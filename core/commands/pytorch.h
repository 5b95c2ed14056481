/* The validators of the user's PyTorch, without which it takes no file of TunableOp's. */
#ifndef TDB_COMMANDS_PYTORCH_H
#define TDB_COMMANDS_PYTORCH_H

#include "commands/arguments.h"

#define TDB_PYTORCH_OPTIONS                                                                        \
    {"validators", "FILE", "any TunableOp file that your PyTorch has written", NULL}, {            \
        "python", "PROGRAM", "the Python whose PyTorch is to tell its validators", NULL            \
    }

/* Gives their lines, in the arena. They are empty when neither option is given. */
tdb_status tdb_read_validators(tdb_invocation *run, tdb_text *lines);

#endif
