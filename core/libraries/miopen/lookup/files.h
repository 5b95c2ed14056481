/* Which of MIOpen's files a GPU gets. A table's name is its file's. */
#ifndef TDB_MIOPEN_LOOKUP_FILES_H
#define TDB_MIOPEN_LOOKUP_FILES_H

#include "libraries/keyed/lookup/table.h"

/* A table's flags. The heading of a user's file is the version in its name. */
enum {
    TDB_MIOPEN_IS_PERF = 1, /* else a find-db */
    TDB_MIOPEN_IS_USERS = 2,
    TDB_MIOPEN_IS_STALE = 4, /* its version is not the installed one */
};

typedef struct {
    char id[24];    /* the arch, and any "_xnack" */
    uint32_t count; /* of multiprocessors, as HIP has it */
    bool is_of_2024;
} tdb_miopen_gpu;

#define TDB_MIOPEN_BASE_SIZE 40

tdb_miopen_gpu tdb_miopen_gpu_of(const tdb_device *device);

/* What the names of its files start with. */
void tdb_miopen_write_base(const tdb_miopen_gpu *gpu, char base[TDB_MIOPEN_BASE_SIZE]);

/* Takes the arch off the front of a file's name, and gives the count that follows it, or 0. */
tdb_text tdb_miopen_read_base(const char *name, uint32_t *count);

/* `kind` is 0 or TDB_MIOPEN_IS_PERF. Each gives NULL when there is none. */

const tdb_keyed_table *tdb_miopen_system_file(const tdb_keyed_tables *tables,
                                              const tdb_miopen_gpu *gpu, uint32_t kind);

/* With no `version`, the highest that is not known to be stale. */
const tdb_keyed_table *tdb_miopen_user_file(const tdb_keyed_tables *tables,
                                            const tdb_miopen_gpu *gpu, uint32_t kind,
                                            const char *version);

/* Whether the file has the GPU's own base, by either vintage's rule. */
bool tdb_miopen_is_own(const tdb_keyed_table *table, const tdb_miopen_gpu *gpu);

#endif
