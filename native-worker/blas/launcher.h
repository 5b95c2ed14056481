/* Starts a program so that a library loads in it, and meets the stand-in for HIP. */
#ifndef TDB_WORKER_BLAS_LAUNCHER_H
#define TDB_WORKER_BLAS_LAUNCHER_H

#include "support/error.h"

typedef struct {
    const char *library; /* the shared library's path */
    const tdb_device *device;
    uint32_t pci_id;
    uint32_t gpu_count;
    const char *helpers;  /* the folder of the stand-in; NULL for this program's own */
    bool is_this_program; /* else the first word names the program */
    const char *const *words;
    size_t word_count;
} tdb_launch_plan;

/* That of the device's product, else of the first product of its arch, else 0. */
uint32_t tdb_usual_pci_id(const tdb_device *device);

/* Replaces this process, and so returns only when that fails. */
tdb_status tdb_launch_on_stand_in(const tdb_launch_plan *plan, tdb_error *error);

/* Whether this program was started by that function. If so, it now has the stand-in. Only the
 * first call can tell. */
bool tdb_was_launched(void);

/* The stand-in's file if this process has loaded it, else NULL. */
const char *tdb_loaded_stand_in(void);

#endif
