#ifndef TDB_SUPPORT_ORDER_H
#define TDB_SUPPORT_ORDER_H

#include <stddef.h>

/* -1, 0 or 1. */
#define TDB_ORDER(left, right) (((left) > (right)) - ((left) < (right)))

static inline size_t tdb_smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

#endif
