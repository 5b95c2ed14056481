/* Sorts as libstdc++'s std::sort does, whose order of equal items decides some of upstream's picks.
 * It is inline, so that each caller gets one for its own items. */
#ifndef TDB_HIPBLASLT_GNU_SORT_H
#define TDB_HIPBLASLT_GNU_SORT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define TDB_SORT_FUNCTION __attribute__((always_inline)) static inline

enum {
    TDB_SHORT_PART = 16,
    TDB_LARGEST_SORTED_ITEM = 96,
    TDB_MOST_PENDING_PARTS = 72,
};

typedef struct {
    char *items;
    size_t item_size;
    bool (*is_less)(const void *left, const void *right, unsigned criterion);
    unsigned criterion;
    /* A total order that agrees with it, for a part on which upstream turns to a heap sort. */
    int (*compare)(const void *left, const void *right);
} tdb_sorter;

typedef struct {
    uint32_t first, end;
    uint32_t budget; /* of further cuts */
} tdb_sort_part;

TDB_SORT_FUNCTION char *tdb_sorted_item(tdb_sorter sorter, uint32_t position) {
    return sorter.items + (size_t)position * sorter.item_size;
}

TDB_SORT_FUNCTION bool tdb_sorts_before(tdb_sorter sorter, uint32_t left, uint32_t right) {
    return sorter.is_less(tdb_sorted_item(sorter, left), tdb_sorted_item(sorter, right),
                          sorter.criterion);
}

TDB_SORT_FUNCTION void tdb_swap_items(tdb_sorter sorter, uint32_t left, uint32_t right) {
    char kept[TDB_LARGEST_SORTED_ITEM];
    memcpy(kept, tdb_sorted_item(sorter, left), sorter.item_size);
    memcpy(tdb_sorted_item(sorter, left), tdb_sorted_item(sorter, right), sorter.item_size);
    memcpy(tdb_sorted_item(sorter, right), kept, sorter.item_size);
}

TDB_SORT_FUNCTION uint32_t tdb_median_of_three(tdb_sorter sorter, tdb_sort_part part) {
    const uint32_t low = part.first + 1;
    const uint32_t middle = part.first + (part.end - part.first) / 2;
    const uint32_t high = part.end - 1;
    const bool middle_is_below_high = tdb_sorts_before(sorter, middle, high);
    const bool low_is_below_high = tdb_sorts_before(sorter, low, high);
    if (tdb_sorts_before(sorter, low, middle)) {
        return middle_is_below_high ? middle : (low_is_below_high ? high : low);
    }
    return low_is_below_high ? low : (middle_is_below_high ? high : middle);
}

TDB_SORT_FUNCTION uint32_t tdb_cut_part(tdb_sorter sorter, tdb_sort_part part) {
    tdb_swap_items(sorter, part.first, tdb_median_of_three(sorter, part));
    for (uint32_t up = part.first + 1, down = part.end - 1;; up++, down--) {
        while (tdb_sorts_before(sorter, up, part.first)) {
            up++;
        }
        while (tdb_sorts_before(sorter, part.first, down)) {
            down--;
        }
        if (up >= down) {
            return up;
        }
        tdb_swap_items(sorter, up, down);
    }
}

/* `count` is not 0. */
TDB_SORT_FUNCTION void tdb_gnu_sort(tdb_sorter sorter, uint32_t count) {
    tdb_sort_part pending[TDB_MOST_PENDING_PARTS];
    pending[0] = (tdb_sort_part){0, count, 2 * (31 - (uint32_t)__builtin_clz(count))};
    for (size_t left = 1; left > 0;) {
        tdb_sort_part part = pending[--left];
        while (part.end - part.first > TDB_SHORT_PART && part.budget > 0) {
            const uint32_t cut = tdb_cut_part(sorter, part);
            pending[left++] = (tdb_sort_part){cut, part.end, --part.budget};
            part.end = cut;
        }
        if (part.end - part.first > TDB_SHORT_PART) {
            qsort(tdb_sorted_item(sorter, part.first), part.end - part.first, sorter.item_size,
                  sorter.compare);
        }
    }
    for (uint32_t next = 1; next < count; next++) {
        for (uint32_t place = next; place > 0 && tdb_sorts_before(sorter, place, place - 1);
             place--) {
            tdb_swap_items(sorter, place, place - 1);
        }
    }
}

#endif
