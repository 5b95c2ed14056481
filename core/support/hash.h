#ifndef TDB_SUPPORT_HASH_H
#define TDB_SUPPORT_HASH_H

#include <stddef.h>
#include <stdint.h>

/* XXH3, 64 bits, seed 0. */
uint64_t tdb_hash(const void *bytes, size_t size);

#endif
