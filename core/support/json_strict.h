/* Mends what tuners write beyond JSON's standard, so that a strict parser takes it. */
#ifndef TDB_SUPPORT_JSON_STRICT_H
#define TDB_SUPPORT_JSON_STRICT_H

#include "support/buffer.h"

/* Copies the text line for line, but with NaN and Infinity in quotes, half a surrogate pair as
 * U+FFFD, and no byte-order mark or comma before a closing bracket. Returns the length of its
 * longest token. */
size_t tdb_json_make_strict(tdb_text text, tdb_buffer *out);

#endif
