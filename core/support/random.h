#ifndef TDB_SUPPORT_RANDOM_H
#define TDB_SUPPORT_RANDOM_H

#include <stdint.h>

/* 32 pseudo-random bits, the same on every platform. Any value starts a sequence. */
static inline uint32_t tdb_random_bits(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

/* From 0 to `count` - 1. */
static inline uint32_t tdb_random_below(uint64_t *state, uint32_t count) {
    return (uint32_t)((uint64_t)tdb_random_bits(state) * count >> 32);
}

#endif
