/* The algorithms and C++ types of primitives, as in "scan_by_key int,double". */
#ifndef TDB_WORKLOADS_PRIMITIVES_H
#define TDB_WORKLOADS_PRIMITIVES_H

#include "model/problem.h"
#include "support/buffer.h"

/* Starts a problem of the algorithm with this name, which may begin with "device_". False when it
 * is no identifier, or too long. */
bool tdb_primitive_init(tdb_problem *problem, tdb_text algorithm);

/* Whether a word is surely an algorithm: a usual one, one of the blank-separated `known`, or any
 * that begins with "device_". */
bool tdb_is_algorithm(tdb_text word, const char *known);

/* Reads tunedb's types, C++'s, "struct12" and "custom_type<char,double>". The empty type is
 * TDB_TYPE_UNSET. */
bool tdb_item_type_parse(tdb_text text, tdb_type *type, int64_t *size);

/* Takes a type's text off the front of a list, with the comma after it. */
tdb_text tdb_item_type_take(tdb_text *list);

/* The last part of a C++ name. */
tdb_text tdb_without_scope(tdb_text name);

/* "i32", or "struct12,f64". */
void tdb_primitive_write_types(const tdb_problem *problem, tdb_buffer *out);

#endif
