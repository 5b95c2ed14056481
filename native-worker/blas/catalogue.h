/* What an installed library's tables tell of the solutions that it lists by number. */
#ifndef TDB_WORKER_BLAS_CATALOGUE_H
#define TDB_WORKER_BLAS_CATALOGUE_H

#include "blas/loading.h"
#include "libraries/settings.h"

/* Reads the tables when it is first called, and says so if it cannot. The view of a solution that
 * they do not have is empty. */
void tdb_view_solution(tdb_invocation *run, const tdb_found_library *library,
                       const tdb_device *device, const char *solution, tdb_config_view *view);

#endif
