/* Reads, edits and writes YAML. */
#ifndef TDB_SUPPORT_YAML_H
#define TDB_SUPPORT_YAML_H

#include "support/edits.h"
#include "support/tree.h"

#define TDB_MAX_YAML_BYTES ((size_t)256 << 20)
#define TDB_MAX_ALIASED_BYTES ((size_t)16 << 20)
#define TDB_MAX_YAML_DEPTH 64

/* Says which keys are needed of the records: the mappings in a sequence in the root. */
typedef bool (*tdb_yaml_filter)(tdb_text key);

/* Reads the one document of `text`, which the tree borrows; failures are blamed on `file`. Aliases
 * are never expanded. `needs` may be NULL, and other keys may be kept too. */
tdb_status tdb_yaml_parse(tdb_text text, const char *file, tdb_yaml_filter needs, tdb_arena *arena,
                          const tdb_node **root, tdb_error *error);

/* Fails only on text that is not YAML: any number of documents passes, and any alias. */
tdb_status tdb_yaml_check_syntax(tdb_text text, const char *file, tdb_error *error);

/* Gives a key of a mapping that is not empty this value. A new key goes before `before`, or with
 * NULL where it belongs in the alphabet. */
void tdb_yaml_set(tdb_edits *edits, tdb_text document, const tdb_node *mapping, const char *key,
                  tdb_text value, const char *before);

/* Writes a block collection as a document, with its aliases written out and no comments or tags. */
tdb_status tdb_yaml_write(const tdb_node *root, tdb_buffer *out, tdb_error *error);

#endif
