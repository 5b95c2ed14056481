/* HIP on the CPU. A module is a shared library built with kernels/support/emulator.hip, and every
 * call has finished when it returns. */
#ifndef TDB_WORKER_RUNTIME_EMULATOR_H
#define TDB_WORKER_RUNTIME_EMULATOR_H

#include "runtime/hip.h"

tdb_hip tdb_emulator(unsigned wave_size);

#endif
