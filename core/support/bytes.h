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

static inline void tdb_store_u32(uint8_t *bytes, uint32_t value) {
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
    bytes[2] = (uint8_t)(value >> 16);
    bytes[3] = (uint8_t)(value >> 24);
}

static inline uint64_t tdb_load_u64(const uint8_t *bytes) {
    return tdb_load_u32(bytes) | (uint64_t)tdb_load_u32(bytes + 4) << 32;
}

#endif
