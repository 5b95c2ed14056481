/* A YAML or JSON document as a tree that remembers where each node stands in the text. */
#ifndef TDB_SUPPORT_TREE_H
#define TDB_SUPPORT_TREE_H

#include "support/buffer.h"

typedef enum {
    TDB_NODE_NULL,
    TDB_NODE_SCALAR,
    TDB_NODE_SEQUENCE,
    TDB_NODE_MAPPING,
} tdb_node_kind;

typedef struct tdb_node tdb_node;

struct tdb_node {
    uint8_t kind;
    bool is_flow;
    bool is_quoted; /* or a block scalar */
    bool is_alias;  /* its children are those of its anchor, and stand there */
    uint32_t line;
    uint32_t column; /* from 0 */
    uint32_t count;  /* of children; a mapping's keys and values alternate */
    const tdb_node *children;
    tdb_text text;   /* of a scalar; else empty */
    tdb_text source; /* a block collection's has only its start */
    uint64_t hash;   /* equal for equal values, whatever their quotes and their keys' order */
};

/* These three give NULL for what is absent, and take NULL and any kind of node. Of repeated keys
 * the last counts. */
const tdb_node *tdb_node_get(const tdb_node *mapping, const char *key);
const tdb_node *tdb_node_find(const tdb_node *mapping, tdb_text key);
const tdb_node *tdb_node_at(const tdb_node *sequence, size_t position);

static inline bool tdb_node_is(const tdb_node *node, tdb_node_kind kind) {
    return node != NULL && node->kind == kind;
}

static inline bool tdb_node_is_null(const tdb_node *node) {
    return node == NULL || node->kind == TDB_NODE_NULL;
}

/* A scalar that needs no quotes, and borrows its text. */
tdb_node tdb_node_plain(tdb_text text);

/* Makes a block collection of the nodes in `children`, which it frees. It has no hash. */
tdb_status tdb_node_collect(tdb_node_kind kind, tdb_buffer *children, tdb_arena *arena,
                            tdb_node *node, tdb_error *error);

#endif
