/* MT19937, for sequences that must equal those of C++'s std::mt19937. */
#ifndef TDB_SUPPORT_TWISTER_H
#define TDB_SUPPORT_TWISTER_H

#include <stddef.h>
#include <stdint.h>

#define TDB_TWISTER_WORDS 624

typedef struct {
    uint32_t words[TDB_TWISTER_WORDS];
    size_t next;
} tdb_twister;

static inline void tdb_twister_seed(tdb_twister *twister, uint32_t seed) {
    twister->next = 0;
    for (uint32_t position = 0; position < TDB_TWISTER_WORDS; position++) {
        twister->words[position] = seed;
        seed = 1812433253U * (seed ^ seed >> 30) + position + 1;
    }
}

static inline uint32_t tdb_twister_draw(tdb_twister *twister) {
    uint32_t *words = twister->words;
    const size_t own = twister->next;
    twister->next = (own + 1) % TDB_TWISTER_WORDS;
    const uint32_t joined = (words[own] & 0x80000000U) | (words[twister->next] & 0x7FFFFFFFU);
    words[own] = words[(own + 397) % TDB_TWISTER_WORDS] ^ joined >> 1 ^ (joined & 1) * 0x9908B0DFU;
    uint32_t value = words[own];
    value ^= value >> 11;
    value ^= value << 7 & 0x9D2C5680U;
    value ^= value << 15 & 0xEFC60000U;
    return value ^ value >> 18;
}

#endif
