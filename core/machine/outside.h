/* An installation is never written to. */
#ifndef TDB_MACHINE_OUTSIDE_H
#define TDB_MACHINE_OUTSIDE_H

#include "machine/installations.h"

/* Fails when writing to `path` would change the installation. */
tdb_status tdb_check_is_outside(const tdb_host *host, const tdb_installation *installation,
                                const char *path, tdb_error *error);

#endif
