/* Reads JSON into a tree. */
#ifndef TDB_SUPPORT_JSON_PARSER_H
#define TDB_SUPPORT_JSON_PARSER_H

#include "support/json_stream.h"
#include "support/tree.h"

/* The tree lives in the arena, and its nodes have no source or hash. A number keeps its text, and
 * so do the NaN and Infinity that Python and Google Benchmark write. Failures are blamed on `file`.
 *
 * Unless `is_cut` is NULL, a document that ends too soon is taken up to its last whole entry, where
 * an entry is a collection in a collection in the root. `is_cut` says whether that happened. */
tdb_status tdb_json_parse(tdb_text text, const char *file, tdb_arena *arena, const tdb_node **root,
                          bool *is_cut, tdb_error *error);

#endif
