/* HIP source as one text, which every compiler takes and one hash covers. */
#ifndef TDB_WORKER_KERNEL_SOURCE_H
#define TDB_WORKER_KERNEL_SOURCE_H

#include "support/arena.h"
#include "support/host.h"

/* The path of a file among the built-in kernels, or NULL. */
const char *tdb_built_in_file(const tdb_host *host, const char *name, tdb_arena *arena);

/* Reads `name`, from beside the file `beside` (which may be NULL) or else from the built-in
 * kernels. Each #include "FILE" is found likewise and put in place, once; hip/hip_runtime.h is
 * left out. */
tdb_status tdb_source_read(const tdb_host *host, const char *beside, const char *name,
                           tdb_arena *arena, const char **source, tdb_error *error);

bool tdb_source_mentions(const char *source, const char *word);

#endif
