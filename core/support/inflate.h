/* Data in zlib's own format, which is not gzip. */
#ifndef TDB_SUPPORT_INFLATE_H
#define TDB_SUPPORT_INFLATE_H

#include "support/buffer.h"

#define TDB_MAX_INFLATED_MEBIBYTES 256

bool tdb_is_deflated(tdb_text data);

/* Adds the unpacked bytes to `out`. */
tdb_status tdb_inflate(tdb_text data, tdb_buffer *out, tdb_error *error);

#endif
