/* Finding the machine's AMD GPUs. */
#ifndef TDB_MACHINE_GPUS_H
#define TDB_MACHINE_GPUS_H

#include "machine/gpu.h"

/* A machine with no driver has none. A node or variable that cannot be read is a warning. */
tdb_status tdb_find_gpus(const tdb_host *host, tdb_arena *arena, tdb_local_gpus *gpus,
                         tdb_error *error);

/* HIP's device 0, or NULL. */
const tdb_local_gpu *tdb_first_gpu(tdb_local_gpus gpus);

#endif
