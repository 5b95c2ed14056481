/* Builds and searches the kd-tree as upstream does. */
#include "libraries/hipblaslt/lookup/kd_tree.h"

#include "libraries/hipblaslt/lookup/gnu_sort.h"

enum {
    MAX_PENDING = 72, /* more than twice the height of any tree */
};

typedef struct {
    uint32_t first, end;
    uint32_t depth; /* in the tree */
    float gap;      /* while searching, its squared distance along its parent's axis */
} slice;

static int compare_by_m(const void *left, const void *right) {
    const uint32_t first = ((const tdb_kd_node *)left)->cell;
    const uint32_t second = ((const tdb_kd_node *)right)->cell;
    return (first > second) - (first < second);
}

static int compare_by_n(const void *left, const void *right) {
    const int32_t first = ((const tdb_kd_node *)left)->place[1];
    const int32_t second = ((const tdb_kd_node *)right)->place[1];
    return first != second ? (first > second) - (first < second) : compare_by_m(left, right);
}

static bool is_lower(const void *left, const void *right, unsigned axis) {
    return ((const tdb_kd_node *)left)->place[axis] < ((const tdb_kd_node *)right)->place[axis];
}

static void sort_on_axis(tdb_kd_node *nodes, uint32_t count, unsigned axis) {
    tdb_gnu_sort((tdb_sorter){(char *)nodes, sizeof *nodes, is_lower, axis,
                              axis == 0 ? compare_by_m : compare_by_n},
                 count);
}

static int32_t larger(int32_t left, int32_t right) {
    return left > right ? left : right;
}

void tdb_kd_tree_build(tdb_kd_tree *tree, tdb_kd_node *nodes, uint32_t count) {
    *tree = (tdb_kd_tree){.nodes = nodes, .count = count};
    slice pending[MAX_PENDING];
    pending[0] = (slice){.end = count};
    for (size_t left = 1; left > 0;) {
        const slice part = pending[--left];
        if (part.first == part.end) {
            continue;
        }
        const unsigned axis = part.depth % 2;
        const uint32_t middle = part.first + (part.end - part.first) / 2;
        sort_on_axis(nodes + part.first, part.end - part.first, axis);
        int32_t *reach = nodes[middle].reach;
        for (uint32_t node = part.first; node < part.end; node++) {
            reach[0] = larger(reach[0], nodes[node].place[0]);
            reach[1] = larger(reach[1], nodes[node].place[1]);
        }
        tree->top[axis] = larger(tree->top[axis], reach[axis]);
        pending[left++] = (slice){part.first, middle, part.depth + 1, 0};
        pending[left++] = (slice){middle + 1, part.end, part.depth + 1, 0};
    }
}

/* Floats that are not negative sort as their bits do. */
static tdb_kd_find find_of(const tdb_kd_node *node, const int32_t place[2]) {
    const float along_m = (float)(node->place[0] - place[0]);
    const float along_n = (float)(node->place[1] - place[1]);
    const float distance = along_m * along_m + along_n * along_n;
    uint32_t bits = 0;
    memcpy(&bits, &distance, sizeof bits);
    return (uint64_t)bits << 32 | node->cell;
}

static float distance_of(tdb_kd_find find) {
    const uint32_t bits = (uint32_t)(find >> 32);
    float distance = 0;
    memcpy(&distance, &bits, sizeof distance);
    return distance;
}

static size_t insert(tdb_kd_find find, tdb_kd_find *found, size_t count, size_t wanted) {
    if (count == wanted && find > found[count - 1]) {
        return count;
    }
    count += count < wanted;
    size_t place = count - 1;
    for (; place > 0 && found[place - 1] > find; place--) {
        found[place] = found[place - 1];
    }
    found[place] = find;
    return count;
}

/* Visits nodes in upstream's order, but for the subtrees that hold no cell large enough. */
size_t tdb_kd_tree_search(const tdb_kd_tree *tree, const int32_t place[2], const int32_t least[2],
                          size_t wanted, tdb_kd_find *found) {
    slice pending[MAX_PENDING];
    pending[0] = (slice){.end = tree->count};
    size_t count = 0;
    for (size_t left = 1; left > 0;) {
        slice part = pending[--left];
        if (count == wanted && !(part.gap < distance_of(found[count - 1]))) {
            continue;
        }
        while (part.first < part.end) {
            const uint32_t middle = part.first + (part.end - part.first) / 2;
            const tdb_kd_node *node = &tree->nodes[middle];
            if (node->reach[0] < least[0] || node->reach[1] < least[1]) {
                break;
            }
            if (node->place[0] >= least[0] && node->place[1] >= least[1]) {
                count = insert(find_of(node, place), found, count, wanted);
            }
            const unsigned axis = part.depth++ % 2;
            const int32_t difference = place[axis] - node->place[axis];
            /* Upstream's square wraps around. */
            const float gap = (float)(int32_t)((uint32_t)difference * (uint32_t)difference);
            const bool goes_left = difference < 0;
            pending[left++] = (slice){goes_left ? middle + 1 : part.first,
                                      goes_left ? part.end : middle, part.depth, gap};
            part.first = goes_left ? part.first : middle + 1;
            part.end = goes_left ? middle : part.end;
        }
    }
    return count;
}
