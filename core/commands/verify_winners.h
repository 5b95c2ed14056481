/* The problems that `verify`'s overlays and override files are meant to change. */
#ifndef TDB_COMMANDS_VERIFY_WINNERS_H
#define TDB_COMMANDS_VERIFY_WINNERS_H

#include "analysis/verification.h"
#include "commands/command.h"

/* Fails for an output that the library cannot be asked under: TunableOp's file, or an overlay of
 * another build. Unless `verification` is NULL, adds the winners to it, or a sample of very many.
 */
tdb_status tdb_verify_winners(tdb_invocation *run, const tdb_db *db, const tdb_query *query,
                              tdb_verification *verification);

#endif
