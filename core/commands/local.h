/* What a command takes from the machine when its command line names no device or no source. Each
 * choice is told in a note. */
#ifndef TDB_COMMANDS_LOCAL_H
#define TDB_COMMANDS_LOCAL_H

#include "commands/command.h"
#include "machine/gpus.h"
#include "machine/places.h"

/* The name that stands for the installed libraries among sources. */
#define TDB_INSTALLED "installed"

/* A file or folder of that name comes first. */
static inline bool tdb_means_installed(const tdb_host *host, const char *source) {
    return tdb_same(source, TDB_INSTALLED) &&
           host->inspect(host->context, source) == TDB_PATH_MISSING;
}

/* "GPU 0: gfx1030 (40 CUs), a gfx1031 under HSA_OVERRIDE_GFX_VERSION". */
void tdb_describe_local_gpu(const tdb_local_gpu *gpu, tdb_buffer *text);

/* "hipBLASLt 1.1 of ROCm 7.1.1". */
void tdb_name_installation(const tdb_installation *installation, tdb_buffer *text);

/* Leaves `device` without an arch when no GPU is visible. `cus` replaces its count unless it is 0.
 */
tdb_status tdb_take_local_gpu(tdb_invocation *run, uint32_t cus, tdb_device *device);

/* Each looks at the machine once, and keeps the result in `run`. */
tdb_status tdb_find_local_installations(tdb_invocation *run);
tdb_status tdb_find_local_places(tdb_invocation *run);

void tdb_tell_installation(const tdb_invocation *run, const tdb_installation *installation);

#endif
