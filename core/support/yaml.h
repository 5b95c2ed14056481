/* A YAML document as a tree that remembers where each node stands in the text. */
#ifndef TDB_SUPPORT_YAML_H
#define TDB_SUPPORT_YAML_H

#include "support/arena.h"
#include "support/edits.h"

#define TDB_MAX_YAML_BYTES ((size_t)256 << 20)
#define TDB_MAX_ALIASED_BYTES ((size_t)16 << 20)
#define TDB_MAX_YAML_DEPTH 64

typedef enum {
    TDB_YAML_NULL,
    TDB_YAML_SCALAR,
    TDB_YAML_SEQUENCE,
    TDB_YAML_MAPPING,
} tdb_yaml_kind;

typedef struct tdb_yaml tdb_yaml;

struct tdb_yaml {
    uint8_t kind;
    bool is_flow;
    bool is_quoted; /* or a block scalar */
    bool is_alias;  /* its children are those of its anchor, and stand there */
    uint32_t line;
    uint32_t column; /* from 0 */
    uint32_t count;  /* of children; a mapping's keys and values alternate */
    const tdb_yaml *children;
    tdb_text text;   /* of a scalar; else empty */
    tdb_text source; /* a block collection's has only its start */
    uint64_t hash;   /* equal for equal values, whatever their quotes and their keys' order */
};

/* Says which keys are needed of the records: the mappings in a sequence in the root. */
typedef bool (*tdb_yaml_filter)(tdb_text key);

/* Reads the one document of `text`, which the tree borrows; failures are blamed on `file`. Aliases
 * are never expanded. `needs` may be NULL, and other keys may be kept too. */
tdb_status tdb_yaml_parse(tdb_text text, const char *file, tdb_yaml_filter needs, tdb_arena *arena,
                          const tdb_yaml **root, tdb_error *error);

/* Fails only on text that is not YAML: any number of documents passes, and any alias. */
tdb_status tdb_yaml_check_syntax(tdb_text text, const char *file, tdb_error *error);

/* These three give NULL for what is absent, and take NULL and any kind of node. Of repeated keys
 * the last counts. */
const tdb_yaml *tdb_yaml_get(const tdb_yaml *mapping, const char *key);
const tdb_yaml *tdb_yaml_find(const tdb_yaml *mapping, tdb_text key);
const tdb_yaml *tdb_yaml_at(const tdb_yaml *sequence, size_t position);

static inline bool tdb_yaml_is(const tdb_yaml *node, tdb_yaml_kind kind) {
    return node != NULL && node->kind == kind;
}

static inline bool tdb_yaml_is_null(const tdb_yaml *node) {
    return node == NULL || node->kind == TDB_YAML_NULL;
}

/* Gives a key of a mapping that is not empty this value. A new key goes before `before`, or with
 * NULL where it belongs in the alphabet. */
void tdb_yaml_set(tdb_edits *edits, tdb_text document, const tdb_yaml *mapping, const char *key,
                  tdb_text value, const char *before);

/* A scalar that needs no quotes, and borrows its text. */
tdb_yaml tdb_yaml_plain(tdb_text text);

/* Makes a block collection of the nodes in `children`, which it frees. It has no hash. */
tdb_status tdb_yaml_collect(tdb_yaml_kind kind, tdb_buffer *children, tdb_arena *arena,
                            tdb_yaml *node, tdb_error *error);

/* Writes a block collection as a document, with its aliases written out and no comments or tags. */
tdb_status tdb_yaml_write(const tdb_yaml *root, tdb_buffer *out, tdb_error *error);

#endif
