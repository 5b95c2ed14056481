/* Decimal digits without printf, for paths that run once per query. */
#ifndef TDB_SUPPORT_DECIMAL_H
#define TDB_SUPPORT_DECIMAL_H

#include <stddef.h>
#include <stdint.h>

#define TDB_DECIMAL_SIZE 20

/* The eight digits of a number below 10^8, one a byte, the first in the lowest. Each step splits
 * every lane in two at once, dividing by multiplication. */
static inline uint64_t tdb_spread_digits(uint32_t value) {
    const uint64_t halves = value / 10000 | (uint64_t)(value % 10000) << 32;
    const uint64_t hundreds = (halves * 10486 >> 20) & 0x0000007F0000007F;
    const uint64_t pairs = hundreds | (halves - hundreds * 100) << 16;
    const uint64_t tens = (pairs * 103 >> 10) & 0x000F000F000F000F;
    return tens | (pairs - tens * 10) << 8;
}

/* Returns the end of the digits, which get no terminator. Needs room for TDB_DECIMAL_SIZE bytes.
 * Usual sizes take no branch on their length, which a processor could not predict. */
static inline char *tdb_write_decimal(char *destination, uint64_t value) {
    char last_digits[TDB_DECIMAL_SIZE];
    size_t last_count = 0;
    for (; value >= 100000000; value /= 10) {
        last_digits[last_count++] = (char)('0' + value % 10);
    }
    const uint64_t digits = tdb_spread_digits((uint32_t)value);
    const unsigned leading_zeros = (unsigned)__builtin_ctzll(digits | (uint64_t)1 << 56) / 8;
    const uint64_t letters = digits >> (8 * leading_zeros) | 0x3030303030303030;
    for (size_t place = 0; place < 8; place++) {
        destination[place] = (char)(letters >> (8 * place));
    }
    destination += 8 - leading_zeros;
    while (last_count > 0) {
        *destination++ = last_digits[--last_count];
    }
    return destination;
}

#endif
