/* MessagePack as bytes: finding the parts of a document, to copy them unchanged, and writing. */
#ifndef TDB_SUPPORT_PACK_BYTES_H
#define TDB_SUPPORT_PACK_BYTES_H

#include "support/buffer.h"

/* Each value is the text of its bytes, and an empty text stands for one that is missing or
 * malformed. */

/* Takes one value off the front of `rest`, which a malformed one leaves empty. */
tdb_text tdb_pack_take(tdb_text *rest);

/* The items of an array, or a map's keys and values in turn. Empty for any other value. */
tdb_text tdb_pack_children(tdb_text value);

tdb_text tdb_pack_member(tdb_text map, const char *key);

/* Empty unless it is a string. */
tdb_text tdb_pack_string(tdb_text value);

/* -1 unless it is an integer that is not negative. */
int64_t tdb_pack_natural(tdb_text value);

/* The items or entries follow these two. */
void tdb_pack_add_array(tdb_buffer *out, uint32_t count);
void tdb_pack_add_map(tdb_buffer *out, uint32_t count);

void tdb_pack_add_text(tdb_buffer *out, tdb_text text);
void tdb_pack_add_string(tdb_buffer *out, const char *string);
void tdb_pack_add_natural(tdb_buffer *out, uint64_t number);
void tdb_pack_add_real(tdb_buffer *out, double number);

#endif
