/* Runs a grid on one CPU thread: a fiber for each GPU thread, and one block at a time. Each wave
 * runs up to its next barrier before the next wave starts, so a missing barrier shows. */
#ifndef TDB_WORKER_RUNTIME_FIBERS_H
#define TDB_WORKER_RUNTIME_FIBERS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    unsigned x, y, z;
} tdb_index;

/* What a kernel sees of the running fiber; kernels/support/emulator.hip mirrors it. */
typedef struct {
    tdb_index thread, block, block_size, grid_size;
    unsigned lane;
    char *shared;
    void (*block_barrier)(void);
    const char *(*exchange)(const void *bytes, size_t size);
} tdb_emulated_thread;

typedef void (*tdb_emulated_kernel)(const tdb_emulated_thread *self, void **arguments);

typedef struct {
    tdb_emulated_kernel kernel;
    void **arguments;
    tdb_index grid_size, block_size; /* a block has at most 1,024 threads */
    unsigned wave_size;              /* 32 or 64 */
    char *shared;
    size_t shared_bytes;
} tdb_emulated_launch;

/* False when there is no memory for the stacks. */
bool tdb_fibers_run(const tdb_emulated_launch *launch);

#endif
