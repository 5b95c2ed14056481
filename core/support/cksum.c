/* Computes POSIX's CRC, eight bytes at a step. */
#include "support/cksum.h"

#define POLYNOMIAL 0x04C11DB7U

enum {
    STEP = 8
};

/* What each byte adds to the sum when this many more follow it. */
typedef struct {
    uint32_t after[STEP][256];
} remainders;

static uint32_t add_byte(const remainders *table, uint32_t sum, uint8_t byte) {
    return sum << 8 ^ table->after[0][sum >> 24 ^ byte];
}

static void fill(remainders *table) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t sum = byte << 24;
        for (int bit = 0; bit < 8; bit++) {
            sum = sum << 1 ^ (sum >> 31 != 0 ? POLYNOMIAL : 0);
        }
        table->after[0][byte] = sum;
    }
    for (size_t count = 1; count < STEP; count++) {
        for (size_t byte = 0; byte < 256; byte++) {
            table->after[count][byte] = add_byte(table, table->after[count - 1][byte], 0);
        }
    }
}

static uint32_t add_step(const remainders *table, uint32_t sum, const uint8_t *bytes) {
    uint32_t next = 0;
    for (size_t offset = 0; offset < STEP / 2; offset++) {
        next ^=
            table->after[STEP - 1 - offset][bytes[offset] ^ (uint8_t)(sum >> (24 - 8 * offset))];
        next ^= table->after[STEP / 2 - 1 - offset][bytes[STEP / 2 + offset]];
    }
    return next;
}

uint32_t tdb_cksum(tdb_text contents) {
    remainders table;
    fill(&table);
    const uint8_t *bytes = (const uint8_t *)contents.start;
    uint32_t sum = 0;
    size_t offset = 0;
    for (; contents.length - offset >= STEP; offset += STEP) {
        sum = add_step(&table, sum, bytes + offset);
    }
    for (; offset < contents.length; offset++) {
        sum = add_byte(&table, sum, bytes[offset]);
    }
    for (size_t length = contents.length; length > 0; length >>= 8) {
        sum = add_byte(&table, sum, (uint8_t)length);
    }
    return ~sum;
}
