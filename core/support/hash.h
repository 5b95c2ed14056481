#ifndef TDB_SUPPORT_HASH_H
#define TDB_SUPPORT_HASH_H

#include <stddef.h>
#include <stdint.h>

/* XXH3, 64 bits, seed 0. */
uint64_t tdb_hash(const void *bytes, size_t size);

/* For use within one run: it depends on the machine's byte order. */
static inline uint64_t tdb_hash_pair(uint64_t first, uint64_t second) {
    const uint64_t words[] = {first, second};
    return tdb_hash(words, sizeof words);
}

#endif
