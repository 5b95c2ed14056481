/* Decimal digits without printf, for paths that run once per query. */
#ifndef TDB_SUPPORT_DECIMAL_H
#define TDB_SUPPORT_DECIMAL_H

#include <stddef.h>

#include "support/bytes.h"

#define TDB_DECIMAL_SIZE 20

/* For a number below 10,000. Writes four bytes, and takes no branch on the number's length, which a
 * processor could not predict. Both pairs of digits are split at once, dividing by multiplication.
 */
static inline char *tdb_write_short_decimal(char *destination, uint32_t value) {
    const uint32_t hundreds = value * 5243 >> 19;
    const uint32_t pairs = hundreds | (value - hundreds * 100) << 16;
    const uint32_t tens = (pairs * 103 >> 10) & 0x000F000F;
    const uint32_t digits = tens | (pairs - tens * 10) << 8;
    const unsigned leading_zeros = (unsigned)__builtin_ctz(digits | 1U << 24) / 8;
    tdb_store_u32((uint8_t *)destination, digits >> (8 * leading_zeros) | 0x30303030);
    return destination + 4 - leading_zeros;
}

/* Returns the end of the digits, which get no terminator. Needs room for TDB_DECIMAL_SIZE bytes. */
static inline char *tdb_write_decimal(char *destination, uint64_t value) {
    if (value < 10000) {
        return tdb_write_short_decimal(destination, (uint32_t)value);
    }
    size_t length = 5;
    for (uint64_t bound = 100000; length < TDB_DECIMAL_SIZE && value >= bound; bound *= 10) {
        length++;
    }
    for (size_t place = length; place > 0; place--) {
        destination[place - 1] = (char)('0' + value % 10);
        value /= 10;
    }
    return destination + length;
}

#endif
