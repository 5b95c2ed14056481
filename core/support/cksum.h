/* The checksum that POSIX's `cksum` prints, with which a shell can check a file. */
#ifndef TDB_SUPPORT_CKSUM_H
#define TDB_SUPPORT_CKSUM_H

#include "support/text.h"

uint32_t tdb_cksum(tdb_text contents);

#endif
