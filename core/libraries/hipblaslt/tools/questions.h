/* How hipBLASLt and rocBLAS themselves are asked, and how their replies are judged. */
#ifndef TDB_HIPBLASLT_QUESTIONS_H
#define TDB_HIPBLASLT_QUESTIONS_H

#include "libraries/hooks/installed.h"

extern const tdb_asking_tools tdb_hipblaslt_asking;
extern const tdb_asking_tools tdb_rocblas_asking;

#endif
