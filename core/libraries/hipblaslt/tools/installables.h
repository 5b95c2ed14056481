/* The two libraries that are installed with tables of this kind. */
#ifndef TDB_HIPBLASLT_INSTALLABLES_H
#define TDB_HIPBLASLT_INSTALLABLES_H

#include "libraries/hooks/installed.h"

extern const tdb_installable tdb_hipblaslt_installable;
extern const tdb_installable tdb_rocblas_installable;

#endif
