/* Writes JSON onto a buffer. `key` names the member inside an object, and is NULL elsewhere. */
#ifndef TDB_SUPPORT_JSON_H
#define TDB_SUPPORT_JSON_H

#include "support/buffer.h"

void tdb_json_begin_object(tdb_buffer *out, const char *key);
void tdb_json_end_object(tdb_buffer *out);
void tdb_json_begin_array(tdb_buffer *out, const char *key);
void tdb_json_end_array(tdb_buffer *out);

/* Ends the outermost object, and its line. */
void tdb_json_end_line(tdb_buffer *out);

void tdb_json_null(tdb_buffer *out, const char *key);
void tdb_json_flag(tdb_buffer *out, const char *key, bool value);
void tdb_json_integer(tdb_buffer *out, const char *key, int64_t value);
void tdb_json_fixed(tdb_buffer *out, const char *key, double value, int decimals);
/* A finite number, to six digits. */
void tdb_json_real(tdb_buffer *out, const char *key, double value);
void tdb_json_string(tdb_buffer *out, const char *key, const char *value);

/* null for NULL or an empty string. */
void tdb_json_optional_string(tdb_buffer *out, const char *key, const char *value);

/* null unless `present`. */
void tdb_json_optional_integer(tdb_buffer *out, const char *key, int64_t value, bool present);

#endif
