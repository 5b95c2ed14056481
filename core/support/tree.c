/* Makes the nodes of a tree, and finds its members. */
#include "support/tree.h"

#include "support/hash.h"

const tdb_node *tdb_node_get(const tdb_node *mapping, const char *key) {
    return tdb_node_find(mapping, tdb_text_of(key));
}

const tdb_node *tdb_node_find(const tdb_node *mapping, tdb_text key) {
    for (size_t left = tdb_node_is(mapping, TDB_NODE_MAPPING) ? mapping->count : 0; left > 0;
         left -= 2) {
        const tdb_text listed = mapping->children[left - 2].text;
        if (listed.length == key.length && tdb_text_equal(listed, key)) {
            return &mapping->children[left - 1];
        }
    }
    return NULL;
}

const tdb_node *tdb_node_at(const tdb_node *sequence, size_t position) {
    return tdb_node_is(sequence, TDB_NODE_SEQUENCE) && position < sequence->count
               ? &sequence->children[position]
               : NULL;
}

tdb_node tdb_node_plain(tdb_text text) {
    const bool is_null = tdb_text_is(text, "null");
    return (tdb_node){.kind = is_null ? TDB_NODE_NULL : TDB_NODE_SCALAR,
                      .text = text,
                      .source = text,
                      .hash = is_null ? 0 : tdb_hash(text.start, text.length)};
}

tdb_status tdb_node_collect(tdb_node_kind kind, tdb_buffer *children, tdb_arena *arena,
                            tdb_node *node, tdb_error *error) {
    *node =
        (tdb_node){.kind = (uint8_t)kind, .count = (uint32_t)TDB_ITEM_COUNT(tdb_node, *children)};
    node->children = (const void *)tdb_arena_take(arena, children);
    return node->children != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
}
