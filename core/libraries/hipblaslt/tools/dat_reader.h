/* The files of an installed hipBLASLt or rocBLAS: a master for each arch, and those that it names.
 */
#ifndef TDB_HIPBLASLT_DAT_READER_H
#define TDB_HIPBLASLT_DAT_READER_H

#include "libraries/hooks/reading.h"

extern const tdb_master_tools tdb_hipblaslt_masters;

#endif
