/* What a compiled kernel needs of a CU, and whether that leaves it worth timing. */
#ifndef TDB_WORKER_KERNEL_RESOURCES_H
#define TDB_WORKER_KERNEL_RESOURCES_H

#include "kernel/instance.h"

typedef struct {
    uint32_t registers; /* vector registers a lane, accumulators included */
    uint32_t lds_bytes; /* the static part */
    uint32_t spills;    /* spilled registers; on NVIDIA, words of local memory */
} tdb_resources;

/* Reads an AMD code object or a cubin. False when it has no such kernel. */
bool tdb_resources_read(tdb_text object, const char *entry, tdb_resources *resources);

/* "lds", "spills", "registers", "occupancy", or NULL. */
const char *tdb_resources_fault(const tdb_resources *resources, const tdb_instance *instance);

#endif
