/* Growing bytes: text, a file in the making, or an array. Starts as {0}.
 * A failed allocation is remembered and turns later additions into no-ops, so a writer checks once,
 * with tdb_buffer_status, before it uses what it wrote. */
#ifndef TDB_SUPPORT_BUFFER_H
#define TDB_SUPPORT_BUFFER_H

#include "support/arena.h"
#include "support/error.h"
#include "support/order.h"
#include "support/text.h"

typedef struct {
    char *bytes; /* followed by a zero byte; NULL until something is added */
    size_t size;
    size_t capacity;
    bool failed;
} tdb_buffer;

/* Never NULL, to which C does not let even 0 be added. */
static inline void *tdb_items_at(char *bytes) {
    static const max_align_t nothing;
    return bytes != NULL ? (void *)bytes : (void *)&nothing;
}

/* A buffer read as an array. */
#define TDB_ITEMS(type, buffer) ((type *)tdb_items_at((buffer).bytes))
#define TDB_ITEM_COUNT(type, buffer) ((buffer).size / sizeof(type))

void tdb_buffer_free(tdb_buffer *buffer);
void tdb_buffer_truncate(tdb_buffer *buffer, size_t size);

static inline tdb_status tdb_buffer_status(const tdb_buffer *buffer, tdb_error *error) {
    return buffer->failed ? TDB_FAIL_MEMORY(error) : TDB_OK;
}

/* Makes room for `size` more bytes and returns where they would go, or NULL. Nothing is added until
 * tdb_buffer_commit says where the writing ended. */
char *tdb_buffer_reserve(tdb_buffer *buffer, size_t size);

static inline void tdb_buffer_commit(tdb_buffer *buffer, char *end) {
    *end = '\0';
    buffer->size = (size_t)(end - buffer->bytes);
}

void tdb_buffer_add(tdb_buffer *buffer, const void *bytes, size_t size);
void tdb_buffer_add_text(tdb_buffer *buffer, tdb_text text);
void tdb_buffer_add_string(tdb_buffer *buffer, const char *string);

void tdb_buffer_add_integer(tdb_buffer *buffer, int64_t value);
void tdb_buffer_format(tdb_buffer *buffer, const char *format, ...) TDB_PRINTF(2);

static inline void tdb_buffer_add_letter(tdb_buffer *buffer, char letter) {
    if (buffer->failed || buffer->capacity - buffer->size < 2) {
        tdb_buffer_add(buffer, &letter, 1);
        return;
    }
    char *end = buffer->bytes + buffer->size++;
    end[0] = letter;
    end[1] = '\0';
}

/* Rounds a number from 0 to 10^12 to 1 to 6 decimals, with a point in any locale. */
void tdb_buffer_add_fixed(tdb_buffer *buffer, double value, int decimals);

/* Adds `separator` unless the buffer is empty, then `item`. */
void tdb_buffer_add_item(tdb_buffer *buffer, const char *separator, const char *item);

/* Little-endian. */
void tdb_buffer_add_u16(tdb_buffer *buffer, uint16_t value);
void tdb_buffer_add_u32(tdb_buffer *buffer, uint32_t value);
void tdb_buffer_add_u64(tdb_buffer *buffer, uint64_t value);
void tdb_buffer_add_floats(tdb_buffer *buffer, const float *values, size_t count);

/* Never NULL. */
const char *tdb_buffer_string(const tdb_buffer *buffer);
tdb_text tdb_buffer_text(const tdb_buffer *buffer);

/* Frees the buffer, and gives a terminated copy of it in the arena. NULL when memory ran out. */
char *tdb_arena_take(tdb_arena *arena, tdb_buffer *buffer);

/* Sorts an array. `compare` must be a total order: the sort is not stable, and differs by libc. */
void tdb_buffer_sort(tdb_buffer *buffer, size_t item_size,
                     int (*compare)(const void *, const void *));

/* Orders for arrays of strings, and of uint64_t. */
int tdb_compare_strings(const void *left, const void *right);
int tdb_compare_u64(const void *left, const void *right);

/* "s" unless `count` is 1. */
static inline const char *tdb_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
