/* A stand-in for HIP, on which an installed library chooses its kernels as on a real GPU. It
 * launches nothing, and remembers what it was told to launch.
 *
 * A program that links or preloads it has its calls come first, so a real runtime that a library
 * brings along is loaded but not called. */
#ifndef TDB_WORKER_STAND_IN_STAND_IN_H
#define TDB_WORKER_STAND_IN_STAND_IN_H

#include <stdbool.h>
#include <stddef.h>

/* Names the GPU to play, as "ARCH MULTIPROCESSORS WAVE_SIZE CHIPLETS PCI_ID COUNT" in decimal. */
#define TDB_STAND_IN_VARIABLE "TUNEDB_STAND_IN_GPU"

/* Each holds a part of the names of the kernels that are to fail in that way. */
#define TDB_STAND_IN_CRASHES "TUNEDB_STAND_IN_CRASHES"
#define TDB_STAND_IN_HANGS "TUNEDB_STAND_IN_HANGS"
#define TDB_STAND_IN_ERRS "TUNEDB_STAND_IN_ERRS"

/* Strings live as long as the process. */
typedef struct {
    const char *kernel;
    const void *call_site; /* from which dladdr tells the library that launched it */
    bool is_built_in;      /* compiled into that library, and not loaded from a code object */
} tdb_launch;

/* Gives the first launches since the last call, and returns how many it gave. */
size_t tdb_stand_in_take_launches(const tdb_launch **taken);

#endif
