/* One of the machine's AMD GPUs, as the kernel's driver lists it and as HIP would show it. */
#ifndef TDB_MACHINE_GPU_H
#define TDB_MACHINE_GPU_H

#include "support/host.h"

typedef struct {
    tdb_device device;    /* as a library sees it, and so with an override's arch */
    char real_arch[32];   /* the hardware's */
    const char *override; /* the variable that replaces the arch, or NULL */
    uint32_t node;        /* in the driver's topology */
    uint32_t pci_id;
    uint32_t partition, partition_count; /* from 0; a whole GPU is the only one of its kind */
    int number;                          /* HIP's; -1 when it is hidden */
    const char *hidden_by;               /* a variable, or the missing device file; else NULL */
    uint64_t unique_id, address;
} tdb_local_gpu;

typedef struct {
    tdb_local_gpu *items; /* in the order of their nodes */
    size_t count;
} tdb_local_gpus;

#endif
