/* Decimal digits without printf, for paths that run once per query. */
#ifndef TDB_SUPPORT_DECIMAL_H
#define TDB_SUPPORT_DECIMAL_H

#include <stddef.h>
#include <stdint.h>

#define TDB_DECIMAL_SIZE 20

/* Writes at most TDB_DECIMAL_SIZE digits and no terminator, and returns their end. */
static inline char *tdb_write_decimal(char *destination, uint64_t value) {
    size_t length = 1;
    for (uint64_t bound = 10; length < TDB_DECIMAL_SIZE && value >= bound; bound *= 10) {
        length++;
    }
    for (size_t place = length; place > 0; place--) {
        destination[place - 1] = (char)('0' + value % 10);
        value /= 10;
    }
    return destination + length;
}

#endif
