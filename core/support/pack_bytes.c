/* Steps over MessagePack's values by their heads, and writes such heads. */
#include "support/pack_bytes.h"

enum {
    SHORT_MAP = 0x80,
    SHORT_ARRAY = 0x90,
    SHORT_STRING = 0xA0,
    FIRST_LONG = 0xC0,
    REAL_64 = 0xCB,
    NATURAL_8 = 0xCC,
    STRING_32 = 0xDB,
    ARRAY_32 = 0xDD,
    MAP_32 = 0xDF,
    SHORT_NEGATIVE = 0xE0,
};

typedef enum {
    MALFORMED,
    OTHER,
    NATURAL,
    SIGNED,
    STRING,
    ARRAY,
    MAP,
} value_kind;

typedef struct {
    value_kind kind;
    size_t size;     /* of the head */
    uint64_t number; /* the value, or how many bytes, items or entries follow */
} head;

/* For each first byte from FIRST_LONG on: the bytes of its number, and those that always follow. */
// clang-format off
static const struct {
    uint8_t kind, width, fixed;
} long_heads[] = {
    {OTHER, 0, 0},   {MALFORMED, 0, 0}, {OTHER, 0, 0},   {OTHER, 0, 0},
    {OTHER, 1, 0},   {OTHER, 2, 0},     {OTHER, 4, 0},   {OTHER, 1, 1},
    {OTHER, 2, 1},   {OTHER, 4, 1},     {OTHER, 0, 4},   {OTHER, 0, 8},
    {NATURAL, 1, 0}, {NATURAL, 2, 0},   {NATURAL, 4, 0}, {NATURAL, 8, 0},
    {SIGNED, 1, 0},  {SIGNED, 2, 0},    {SIGNED, 4, 0},  {SIGNED, 8, 0},
    {OTHER, 0, 2},   {OTHER, 0, 3},     {OTHER, 0, 5},   {OTHER, 0, 9},
    {OTHER, 0, 17},  {STRING, 1, 0},    {STRING, 2, 0},  {STRING, 4, 0},
    {ARRAY, 2, 0},   {ARRAY, 4, 0},     {MAP, 2, 0},     {MAP, 4, 0},
};
// clang-format on

static head read_short_head(uint8_t first) {
    if (first < SHORT_MAP) {
        return (head){NATURAL, 1, first};
    }
    if (first >= SHORT_NEGATIVE) {
        return (head){OTHER, 1, 0};
    }
    return first >= SHORT_STRING ? (head){STRING, 1, first - SHORT_STRING}
                                 : (head){first >= SHORT_ARRAY ? ARRAY : MAP, 1, first & 0x0F};
}

static head read_head(tdb_text text) {
    if (text.length == 0) {
        return (head){MALFORMED, 0, 0};
    }
    const uint8_t *bytes = (const uint8_t *)text.start;
    if (bytes[0] < FIRST_LONG || bytes[0] >= SHORT_NEGATIVE) {
        return read_short_head(bytes[0]);
    }
    const size_t form = bytes[0] - FIRST_LONG;
    head found = {long_heads[form].kind, 1U + long_heads[form].width + long_heads[form].fixed, 0};
    if (found.size > text.length) {
        return (head){MALFORMED, 0, 0};
    }
    for (size_t offset = 1; offset <= long_heads[form].width; offset++) {
        found.number = found.number << 8 | bytes[offset];
    }
    return found;
}

tdb_text tdb_pack_take(tdb_text *rest) {
    const tdb_text whole = *rest;
    for (uint64_t left = 1; left > 0; left--) {
        const head found = read_head(*rest);
        const uint64_t payload = found.kind == STRING || found.kind == OTHER ? found.number : 0;
        if (found.kind == MALFORMED || payload > rest->length - found.size || left > rest->length) {
            *rest = tdb_text_of("");
            return *rest;
        }
        *rest = tdb_text_from(*rest, found.size + (size_t)payload);
        left += found.kind == ARRAY ? found.number : 0;
        left += found.kind == MAP ? 2 * found.number : 0;
    }
    return (tdb_text){whole.start, whole.length - rest->length};
}

tdb_text tdb_pack_children(tdb_text value) {
    const head found = read_head(value);
    return found.kind >= ARRAY ? tdb_text_from(value, found.size) : tdb_text_of("");
}

tdb_text tdb_pack_member(tdb_text map, const char *key) {
    tdb_text rest = read_head(map).kind == MAP ? tdb_pack_children(map) : tdb_text_of("");
    while (rest.length > 0) {
        const tdb_text name = tdb_pack_string(tdb_pack_take(&rest));
        const tdb_text value = tdb_pack_take(&rest);
        if (tdb_text_is(name, key)) {
            return value;
        }
    }
    return rest;
}

tdb_text tdb_pack_string(tdb_text value) {
    const head found = read_head(value);
    return found.kind == STRING ? tdb_text_from(value, found.size) : tdb_text_of("");
}

int64_t tdb_pack_natural(tdb_text value) {
    const head found = read_head(value);
    const bool is_natural =
        found.kind == NATURAL || (found.kind == SIGNED && (uint8_t)value.start[1] < 0x80);
    return is_natural && found.number <= INT64_MAX ? (int64_t)found.number : -1;
}

static void add_head(tdb_buffer *out, unsigned first, uint64_t number, unsigned width) {
    tdb_buffer_add_letter(out, (char)first);
    for (; width > 0; width--) {
        tdb_buffer_add_letter(out, (char)(number >> 8 * (width - 1)));
    }
}

static void add_count(tdb_buffer *out, unsigned short_form, unsigned long_form, uint32_t count) {
    const bool is_short = count < 16;
    add_head(out, is_short ? short_form + count : long_form, count, is_short ? 0 : 4);
}

void tdb_pack_add_array(tdb_buffer *out, uint32_t count) {
    add_count(out, SHORT_ARRAY, ARRAY_32, count);
}

void tdb_pack_add_map(tdb_buffer *out, uint32_t count) {
    add_count(out, SHORT_MAP, MAP_32, count);
}

void tdb_pack_add_text(tdb_buffer *out, tdb_text text) {
    add_count(out, SHORT_STRING, STRING_32, (uint32_t)text.length);
    tdb_buffer_add_text(out, text);
}

void tdb_pack_add_string(tdb_buffer *out, const char *string) {
    tdb_pack_add_text(out, tdb_text_of(string));
}

void tdb_pack_add_natural(tdb_buffer *out, uint64_t number) {
    unsigned doublings = 0;
    while (doublings < 3 && number >> (8U << doublings) != 0) {
        doublings++;
    }
    const bool is_short = number < SHORT_MAP;
    add_head(out, is_short ? (unsigned)number : NATURAL_8 + doublings, number,
             is_short ? 0 : 1U << doublings);
}

void tdb_pack_add_real(tdb_buffer *out, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    add_head(out, REAL_64, bits, sizeof bits);
}
