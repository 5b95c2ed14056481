/* Instantiates msgpack-c's parser with callbacks that write a flat array. */
#include "support/pack.h"

#ifdef TDB_HAS_MSGPACK

#define MSGPACK_EMBED_STACK_SIZE TDB_MAX_PACK_DEPTH
#include <msgpack/unpack.h>
#include <msgpack/unpack_define.h>

enum {
    FAILED = -100,
    VALUES_AT_A_TIME = 1024,
};

typedef struct {
    tdb_buffer *storage;
    tdb_packed *values;
    size_t count, capacity;
    tdb_pack_stream *streams;
    size_t stream_count;
    tdb_pack_stream *stream; /* that is being visited, or NULL */
    uint32_t stream_end;     /* its count when the array ends */
    tdb_status status;
    tdb_error *error;
} unpacker;

__attribute__((noinline)) static bool grow(unpacker *state) {
    tdb_buffer *storage = state->storage;
    if (state->count >= TDB_MAX_PACK_VALUES) {
        state->status = TDB_FAIL(state->error, TDB_ERROR_LIMIT,
                                 "the file is past the limit of %d values outside its tables' rows",
                                 TDB_MAX_PACK_VALUES);
        return false;
    }
    char *room = tdb_buffer_reserve(storage, VALUES_AT_A_TIME * sizeof(tdb_packed));
    if (room == NULL) {
        state->status = TDB_FAIL_MEMORY(state->error);
        return false;
    }
    tdb_buffer_commit(storage, room + VALUES_AT_A_TIME * sizeof(tdb_packed));
    state->values = TDB_ITEMS(tdb_packed, *storage);
    state->capacity = TDB_ITEM_COUNT(tdb_packed, *storage);
    return true;
}

/* The parser's object is a value's position. */
static inline int add(unpacker *state, tdb_packed value, size_t *position) {
    if (state->count == state->capacity && !grow(state)) {
        return FAILED;
    }
    const size_t next = state->count++;
    state->values[next] = value;
    *position = next;
    return 0;
}

static inline int on_int64(unpacker *state, int64_t number, size_t *position) {
    return add(state, (tdb_packed){TDB_PACKED_INTEGER, .integer = number}, position);
}

static inline int on_uint64(unpacker *state, uint64_t number, size_t *position) {
    return on_int64(state, number < INT64_MAX ? (int64_t)number : INT64_MAX, position);
}

static inline int on_double(unpacker *state, double number, size_t *position) {
    return add(state, (tdb_packed){TDB_PACKED_REAL, .real = number}, position);
}

static inline int on_nil(unpacker *state, size_t *position) {
    return add(state, (tdb_packed){.kind = TDB_PACKED_NULL}, position);
}

static inline int on_str(unpacker *state, const char *document, const char *bytes, unsigned length,
                         size_t *position) {
    (void)document;
    return add(state, (tdb_packed){TDB_PACKED_STRING, length, .bytes = bytes}, position);
}

static inline int on_map(unpacker *state, unsigned count, size_t *position) {
    return add(state, (tdb_packed){TDB_PACKED_MAP, count, .span = 1}, position);
}

static inline int on_array(unpacker *state, unsigned count, size_t *position) {
    tdb_packed array = {TDB_PACKED_ARRAY, count, .span = 1};
    for (size_t each = 0; state->stream == NULL && state->count > 0 && each < state->stream_count;
         each++) {
        tdb_pack_stream *stream = &state->streams[each];
        if (tdb_packed_says(&state->values[state->count - 1], stream->key)) {
            array.kind = TDB_PACKED_STREAM;
            array.first = stream->count;
            state->stream = count > 0 ? stream : NULL;
            state->stream_end = stream->count + count;
        }
    }
    return add(state, array, position);
}

static inline int on_map_item(unpacker *state, const size_t *map, size_t key, size_t value) {
    (void)key;
    (void)value;
    state->values[*map].span = (uint32_t)(state->count - *map);
    return 0;
}

static inline int on_array_item(unpacker *state, const size_t *array, size_t item) {
    if (state->values[*array].kind != TDB_PACKED_STREAM) {
        return on_map_item(state, array, 0, item);
    }
    tdb_pack_stream *stream = state->stream;
    state->status = stream->visit(stream->state, &state->values[item]);
    state->count = item;
    state->stream = ++stream->count == state->stream_end ? NULL : stream;
    return state->status == TDB_OK ? 0 : FAILED;
}

#define on_root(state) 0
#define on_uint8 on_int64
#define on_uint16 on_int64
#define on_uint32 on_int64
#define on_int8 on_int64
#define on_int16 on_int64
#define on_int32 on_int64
#define on_float on_double
#define on_true(state, position) on_int64(state, 1, position)
#define on_false(state, position) on_int64(state, 0, position)
#define on_bin(state, document, bytes, length, position)                                           \
    add(state, (tdb_packed){.kind = TDB_PACKED_OTHER}, position)
#define on_ext on_bin

#define msgpack_unpack_struct(name) struct parser##name
#define msgpack_unpack_func(type, name) static inline type parser##name
#define msgpack_unpack_callback(name) on##name
#define msgpack_unpack_object size_t
#define msgpack_unpack_user unpacker
#include <msgpack/unpack_template.h>

tdb_status tdb_pack_parse(tdb_text document, tdb_pack_stream *streams, size_t stream_count,
                          tdb_buffer *values, tdb_error *error) {
    struct parser_context parser = {
        .user = {values, .streams = streams, .stream_count = stream_count, .error = error}};
    parser_init(&parser);
    size_t offset = 0;
    const int result = parser_execute(&parser, document.start, document.length, &offset);
    TDB_TRY(parser.user.status);
    if (result == MSGPACK_UNPACK_NOMEM_ERROR) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "the file nests deeper than the limit of %d",
                        TDB_MAX_PACK_DEPTH);
    }
    if (result == 0) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "the file is %s", offset ? "cut short" : "empty");
    }
    return result > 0 && offset == document.length
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT, "the file is not MessagePack from byte %zu on",
                          offset);
}

#else

tdb_status tdb_pack_parse(tdb_text document, tdb_pack_stream *streams, size_t stream_count,
                          tdb_buffer *values, tdb_error *error) {
    (void)document;
    (void)streams;
    (void)stream_count;
    (void)values;
    return TDB_FAIL(
        error, TDB_ERROR_UNSUPPORTED,
        "this tunedb was built without msgpack-c. Install libmsgpack-dev and build again");
}

#endif
