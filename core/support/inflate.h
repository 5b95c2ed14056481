/* Data in zlib's own format, or in gzip's. */
#ifndef TDB_SUPPORT_INFLATE_H
#define TDB_SUPPORT_INFLATE_H

#include "support/buffer.h"

#define TDB_MAX_INFLATED_MEBIBYTES 256

bool tdb_is_deflated(tdb_text data);

static inline bool tdb_is_gzipped(tdb_text data) {
    return tdb_text_starts_with(data, "\x1F\x8B");
}

/* Adds the unpacked bytes to `out`. */
tdb_status tdb_inflate(tdb_text data, tdb_buffer *out, tdb_error *error);

#endif
