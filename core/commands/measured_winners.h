/* The winners in results files of the worker's back end `blas`. */
#ifndef TDB_COMMANDS_MEASURED_WINNERS_H
#define TDB_COMMANDS_MEASURED_WINNERS_H

#include "commands/command.h"

/* Gives a device with no arch that of the verdicts, and one with no CU count theirs. Fails when
 * they leave a choice. */
tdb_status tdb_take_measured_device(const tdb_invocation *run, const tdb_buffer *verdicts,
                                    tdb_device *device);

/* Adds a tdb_winner for each winner on this device and these builds, and says what is left out.
 * `installations` has one for each installable. Fails when there are verdicts and none is of use.
 */
tdb_status tdb_add_measured_winners(const tdb_invocation *run, tdb_buffer *verdicts,
                                    const tdb_device *device, const tdb_installation *installations,
                                    tdb_buffer *winners);

#endif
