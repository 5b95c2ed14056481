/* Grows a buffer, and adds text and numbers to it. */
#include "support/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/decimal.h"

void tdb_buffer_free(tdb_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (tdb_buffer){0};
}

void tdb_buffer_truncate(tdb_buffer *buffer, size_t size) {
    if (size < buffer->size) {
        buffer->size = size;
        buffer->bytes[size] = '\0';
    }
}

static bool grow(tdb_buffer *buffer, size_t more) {
    if (more > SIZE_MAX / 2 - buffer->size) {
        return false;
    }
    const size_t needed = buffer->size + more + 1;
    const size_t roomy = buffer->capacity + buffer->capacity / 2 + 64;
    const size_t capacity = needed > roomy ? needed : roomy;
    char *bytes = realloc(buffer->bytes, capacity);
    if (bytes == NULL) {
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

char *tdb_buffer_reserve(tdb_buffer *buffer, size_t size) {
    if (buffer->failed || (size >= buffer->capacity - buffer->size && !grow(buffer, size))) {
        buffer->failed = true;
        return NULL;
    }
    return buffer->bytes + buffer->size;
}

/* Adds `size` bytes for the caller to fill. */
static char *claim(tdb_buffer *buffer, size_t size) {
    char *claimed = tdb_buffer_reserve(buffer, size);
    if (claimed != NULL) {
        tdb_buffer_commit(buffer, claimed + size);
    }
    return claimed;
}

void tdb_buffer_add(tdb_buffer *buffer, const void *bytes, size_t size) {
    char *claimed = claim(buffer, size);
    if (claimed != NULL && size > 0) {
        memcpy(claimed, bytes, size);
    }
}

void tdb_buffer_add_text(tdb_buffer *buffer, tdb_text text) {
    tdb_buffer_add(buffer, text.start, text.length);
}

void tdb_buffer_add_string(tdb_buffer *buffer, const char *string) {
    tdb_buffer_add(buffer, string, strlen(string));
}

void tdb_buffer_add_integer(tdb_buffer *buffer, int64_t value) {
    if (value < 0) {
        tdb_buffer_add_letter(buffer, '-');
    }
    char *end = tdb_buffer_reserve(buffer, TDB_DECIMAL_SIZE);
    if (end != NULL) {
        tdb_buffer_commit(
            buffer, tdb_write_decimal(end, value < 0 ? 0 - (uint64_t)value : (uint64_t)value));
    }
}

void tdb_buffer_add_fixed(tdb_buffer *buffer, double value, int decimals) {
    uint64_t unit = 1;
    for (int place = 0; place < decimals; place++) {
        unit *= 10;
    }
    const uint64_t doubled = (uint64_t)(value * (double)(2 * unit));
    const uint64_t scaled = (doubled + 1) / 2;
    tdb_buffer_add_integer(buffer, (int64_t)(scaled / unit));
    tdb_buffer_add_letter(buffer, '.');
    for (unit /= 10; unit > 0; unit /= 10) {
        tdb_buffer_add_letter(buffer, (char)('0' + scaled / unit % 10));
    }
}

void tdb_buffer_format(tdb_buffer *buffer, const char *format, ...) {
    char short_text[256];
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(short_text, sizeof short_text, format, arguments);
    va_end(arguments);
    if (length < sizeof short_text) {
        tdb_buffer_add(buffer, short_text, length);
        return;
    }
    char *claimed = claim(buffer, length);
    if (claimed != NULL) {
        va_start(arguments, format);
        vsnprintf(claimed, length + 1, format, arguments);
        va_end(arguments);
    }
}

void tdb_buffer_add_item(tdb_buffer *buffer, const char *separator, const char *item) {
    if (buffer->size > 0) {
        tdb_buffer_add_string(buffer, separator);
    }
    tdb_buffer_add_string(buffer, item);
}

void tdb_buffer_add_u16(tdb_buffer *buffer, uint16_t value) {
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8)};
    tdb_buffer_add(buffer, bytes, sizeof bytes);
}

void tdb_buffer_add_u32(tdb_buffer *buffer, uint32_t value) {
    tdb_buffer_add_u16(buffer, (uint16_t)value);
    tdb_buffer_add_u16(buffer, (uint16_t)(value >> 16));
}

void tdb_buffer_add_u64(tdb_buffer *buffer, uint64_t value) {
    tdb_buffer_add_u32(buffer, (uint32_t)value);
    tdb_buffer_add_u32(buffer, (uint32_t)(value >> 32));
}

void tdb_buffer_add_floats(tdb_buffer *buffer, const float *values, size_t count) {
    for (size_t position = 0; position < count; position++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[position], sizeof bits);
        tdb_buffer_add_u32(buffer, bits);
    }
}

const char *tdb_buffer_string(const tdb_buffer *buffer) {
    return buffer->bytes ? buffer->bytes : "";
}

tdb_text tdb_buffer_text(const tdb_buffer *buffer) {
    return (tdb_text){tdb_buffer_string(buffer), buffer->size};
}

char *tdb_arena_take(tdb_arena *arena, tdb_buffer *buffer) {
    char *copy = buffer->failed ? NULL : tdb_arena_copy(arena, tdb_buffer_text(buffer));
    tdb_buffer_free(buffer);
    return copy;
}

void tdb_buffer_sort(tdb_buffer *buffer, size_t item_size,
                     int (*compare)(const void *, const void *)) {
    if (buffer->size > 0) {
        qsort(buffer->bytes, buffer->size / item_size, item_size, compare);
    }
}

int tdb_compare_strings(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

int tdb_compare_u64(const void *left, const void *right) {
    return TDB_ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}
