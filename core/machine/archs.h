/* Which archs an installation has tables for, going by the names of its files. */
#ifndef TDB_MACHINE_ARCHS_H
#define TDB_MACHINE_ARCHS_H

#include "machine/installations.h"

typedef enum {
    TDB_SUPPORT_NOTHING,
    TDB_SUPPORT_FALLBACK, /* only kernels that were compiled for any GPU */
    TDB_SUPPORT_TABLES,
} tdb_support;

typedef struct {
    char arch[32];
    tdb_support support;
} tdb_arch_support;

typedef struct {
    tdb_arch_support *items; /* in the order of versions, and none with nothing */
    size_t count;
} tdb_supported_archs;

tdb_status tdb_list_supported_archs(const tdb_host *host, const tdb_installation *installation,
                                    tdb_arena *arena, tdb_supported_archs *archs, tdb_error *error);

tdb_support tdb_support_of(tdb_supported_archs archs, const char *arch);

/* "nothing", "fallback" or "tables". */
const char *tdb_support_name(tdb_support support);

#endif
