/* Little-endian numbers at any alignment. */
#ifndef TDB_SUPPORT_BYTES_H
#define TDB_SUPPORT_BYTES_H

#include <stdint.h>

static inline uint16_t tdb_load_u16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t tdb_load_u32(const uint8_t *bytes) {
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
           (uint32_t)bytes[3] << 24;
}

static inline uint64_t tdb_load_u64(const uint8_t *bytes) {
    return tdb_load_u32(bytes) | (uint64_t)tdb_load_u32(bytes + 4) << 32;
}

#endif
