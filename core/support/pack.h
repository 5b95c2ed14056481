/* A MessagePack document as a flat array of its values, each before its children. */
#ifndef TDB_SUPPORT_PACK_H
#define TDB_SUPPORT_PACK_H

#include "support/buffer.h"

#define TDB_MAX_PACK_DEPTH 64
#define TDB_MAX_PACK_VALUES 4000000 /* that are held at once */

typedef enum {
    TDB_PACKED_NULL,
    TDB_PACKED_INTEGER, /* false and true are 0 and 1 */
    TDB_PACKED_REAL,
    TDB_PACKED_STRING,
    TDB_PACKED_OTHER,
    TDB_PACKED_ARRAY,
    TDB_PACKED_MAP,    /* its keys and values alternate */
    TDB_PACKED_STREAM, /* an array whose items went to a visitor */
} tdb_packed_kind;

typedef struct {
    uint32_t kind;
    uint32_t count; /* of items, entries or bytes */
    union {
        int64_t integer;
        double real;
        const char *bytes;
        struct {
            uint32_t span;  /* the values that it takes up, with its own */
            uint32_t first; /* how many items its stream's visitor had before */
        };
    };
} tdb_packed;

/* The items of every array under this key are visited and then dropped, so that a long document
 * takes little memory. No array within such an item is streamed. */
typedef struct {
    const char *key;
    tdb_status (*visit)(void *state, const tdb_packed *item);
    void *state;
    uint32_t count; /* so far */
} tdb_pack_stream;

/* Fills the empty `values`, which borrow from `document`. The first is the root. */
tdb_status tdb_pack_parse(tdb_text document, tdb_pack_stream *streams, size_t stream_count,
                          tdb_buffer *values, tdb_error *error);

static inline bool tdb_packed_is(const tdb_packed *value, tdb_packed_kind kind) {
    return value != NULL && value->kind == kind;
}

/* What follows a value and its children. A container's first child is `value + 1`. */
static inline const tdb_packed *tdb_packed_next(const tdb_packed *value) {
    return value + (value->kind >= TDB_PACKED_ARRAY ? value->span : 1);
}

/* The rest take NULL and any kind of value, and give NULL, nothing or the fallback for it. */

static inline tdb_text tdb_packed_text(const tdb_packed *value) {
    return tdb_packed_is(value, TDB_PACKED_STRING) ? (tdb_text){value->bytes, value->count}
                                                   : (tdb_text){"", 0};
}

static inline bool tdb_packed_says(const tdb_packed *value, const char *word) {
    return tdb_packed_is(value, TDB_PACKED_STRING) && value->count == strlen(word) &&
           memcmp(value->bytes, word, strlen(word)) == 0;
}

static inline int64_t tdb_packed_integer(const tdb_packed *value, int64_t fallback) {
    return tdb_packed_is(value, TDB_PACKED_INTEGER) ? value->integer : fallback;
}

static inline double tdb_packed_real(const tdb_packed *value) {
    return tdb_packed_is(value, TDB_PACKED_REAL) ? value->real
                                                 : (double)tdb_packed_integer(value, 0);
}

static inline uint32_t tdb_packed_length(const tdb_packed *array) {
    return tdb_packed_is(array, TDB_PACKED_ARRAY) ? array->count : 0;
}

static inline const tdb_packed *tdb_packed_get(const tdb_packed *map, const char *key) {
    if (!tdb_packed_is(map, TDB_PACKED_MAP)) {
        return NULL;
    }
    const tdb_packed *entry = map + 1;
    for (uint32_t left = map->count; left > 0; left--) {
        if (tdb_packed_says(entry, key)) {
            return entry + 1;
        }
        entry = tdb_packed_next(tdb_packed_next(entry));
    }
    return NULL;
}

static inline const tdb_packed *tdb_packed_at(const tdb_packed *array, size_t position) {
    if (position >= tdb_packed_length(array)) {
        return NULL;
    }
    const tdb_packed *item = array + 1;
    for (; position > 0; position--) {
        item = tdb_packed_next(item);
    }
    return item;
}

#endif
