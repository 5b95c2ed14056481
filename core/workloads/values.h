/* The values of a problem's fields, as people and programs spell them. */
#ifndef TDB_WORKLOADS_VALUES_H
#define TDB_WORKLOADS_VALUES_H

#include "model/problem.h"
#include "support/buffer.h"

/* Type names that stand for f32 with compute=xf32. */
#define TDB_XF32_NAMES "xf32 tf32 xf32_r"

tdb_status tdb_value_parse(const tdb_field *field, tdb_text text, int64_t *value, tdb_error *error);
void tdb_value_format(const tdb_field *field, int64_t value, tdb_buffer *out);

/* As rocmlir-gen's options and .debug files have it: "True", "gkc01". */
void tdb_value_format_for_rocmlir(const tdb_field *field, int64_t value, tdb_buffer *out);

const char *tdb_rocmlir_type_name(tdb_type type);

/* Also reads "1,024", "1024.0" and "1.024E+03". Refuses "1.000", which could be either. */
bool tdb_parse_whole_number(tdb_text text, int64_t *value);

/* One type, or A's and B's as in "fp8_bf8". `type_b` is unset when they are the same. */
bool tdb_parse_type_pair(tdb_text text, tdb_type *type, tdb_type *type_b);

tdb_status tdb_fail_unknown_type(tdb_text text, tdb_error *error);

#endif
