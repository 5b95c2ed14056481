/* Which GPUs a program sees, and in which order. */
#ifndef TDB_MACHINE_VISIBILITY_H
#define TDB_MACHINE_VISIBILITY_H

#include "machine/gpu.h"

/* Gives each GPU that is not hidden yet its number, or the variable that hides it. */
tdb_status tdb_number_gpus(const tdb_host *host, tdb_arena *arena, tdb_local_gpus gpus,
                           tdb_error *error);

#endif
