/* Starts a program so that a library loads in it, and meets the stand-in for HIP. */
#ifndef TDB_WORKER_ASK_LAUNCHER_H
#define TDB_WORKER_ASK_LAUNCHER_H

#include "support/error.h"

typedef struct {
    const char *library; /* the shared library's path */
    const tdb_device *device;
    uint32_t pci_id;
    bool is_this_program; /* else the first word names the program */
    const char *const *words;
    size_t word_count;
} tdb_launch_plan;

/* Replaces this process, and so returns only when that fails. */
tdb_status tdb_launch_on_stand_in(const tdb_launch_plan *plan, tdb_error *error);

/* Whether this program was started by that function. Only the first call can tell. */
bool tdb_was_launched(void);

#endif
