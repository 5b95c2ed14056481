/* hipBLASLt's kd-tree over a table's cells. Its shape decides some ties, and so is upstream's. */
#ifndef TDB_HIPBLASLT_KD_TREE_H
#define TDB_HIPBLASLT_KD_TREE_H

#include "libraries/hipblaslt/lookup/table.h"

typedef struct {
    int32_t place[2]; /* M and N */
    int32_t reach[2]; /* the largest of each in its subtree */
    uint32_t cell;
} tdb_kd_node;

/* A slice's node is its middle one, with its subtrees on either side. */
typedef struct {
    const tdb_kd_node *nodes; /* NULL when a size does not fit 32 bits */
    uint32_t count;
    int32_t top[2]; /* upstream's idea of the largest M and N, which overlooks the root's N */
} tdb_kd_tree;

/* Arranges nodes that are sorted by M and N. */
void tdb_kd_tree_build(tdb_kd_tree *tree, tdb_kd_node *nodes, uint32_t count);

/* A cell and its distance, as one number that sorts by distance, M and N. */
typedef uint64_t tdb_kd_find;

static inline uint32_t tdb_kd_cell(tdb_kd_find find) {
    return (uint32_t)find;
}

/* Finds up to `wanted` cells nearest to `place`, among those at least as large as `least`. */
size_t tdb_kd_tree_search(const tdb_kd_tree *tree, const int32_t place[2], const int32_t least[2],
                          size_t wanted, tdb_kd_find *found);

#endif
