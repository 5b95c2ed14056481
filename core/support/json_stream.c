/* Feeds YAJL, and passes its events on. */
#include "support/json_stream.h"

#include <stdlib.h>

void tdb_json_stream_close(tdb_json_stream *stream) {
    free(stream->memory);
    stream->memory = NULL;
}

#ifndef TDB_HAS_YAJL

tdb_status tdb_json_stream_open(tdb_json_stream *stream) {

    return tdb_json_stream_finish(stream);
}

tdb_status tdb_json_stream_push(tdb_json_stream *stream, tdb_text bytes) {
    (void)bytes;
    return tdb_json_stream_finish(stream);
}

tdb_status tdb_json_stream_finish(tdb_json_stream *stream) {
    return TDB_FAIL(stream->error, TDB_ERROR_UNSUPPORTED,
                    "this build cannot read JSON. Install libyajl-dev, and build it again");
}

size_t tdb_json_stream_offset(const tdb_json_stream *stream) {
    return stream->offset;
}

#else

#include <yajl/yajl_parse.h>

#include "support/order.h"

/* YAJL does not survive a failed allocation, so it gets a block that is sure to be enough. Its two
 * buffers start at 2 KiB and double until they hold a token, so each takes under four times that.
 * A token is only seen to be too long after the pieces in which it starts and goes on. */
enum {
    BLOCK_BASE_BYTES = 32768,
    BLOCK_BYTES_PER_LETTER = 8,
    PIECE_BYTES = 4096,
    SPARE_PIECES = 2,
};

/* Allocates from the block, and stores the size in front of the memory. */
static void *allocate(void *context, size_t size) {
    tdb_json_stream *stream = context;
    size_t *memory = (size_t *)(void *)stream->free_memory;
    *memory = size;
    stream->free_memory += (size / sizeof(max_align_t) + 2) * sizeof(max_align_t);
    return (char *)memory + sizeof(max_align_t);
}

static void *resize(void *context, void *old, size_t size) {
    void *memory = allocate(context, size);
    if (old != NULL) {
        const size_t old_size = *(size_t *)(void *)((char *)old - sizeof(max_align_t));
        memcpy(memory, old, tdb_smaller(old_size, size));
    }
    return memory;
}

static void keep(void *context, void *memory) {
    (void)context;
    (void)memory;
}

static int pass_on(tdb_json_stream *stream, tdb_json_event event, tdb_text text) {
    stream->pending_bytes = 0;
    stream->status = stream->visit(stream->state, event, text);
    return stream->status == TDB_OK;
}

static int on_null(void *context) {
    return pass_on(context, TDB_JSON_NULL, tdb_text_of("null"));
}

static int on_boolean(void *context, int value) {
    return pass_on(context, TDB_JSON_WORD, tdb_text_of(value ? "true" : "false"));
}

static int on_number(void *context, const char *digits, size_t length) {
    return pass_on(context, TDB_JSON_WORD, (tdb_text){digits, length});
}

static int on_string(void *context, const unsigned char *letters, size_t length) {
    return pass_on(context, TDB_JSON_STRING, (tdb_text){(const char *)letters, length});
}

static int on_key(void *context, const unsigned char *letters, size_t length) {
    return pass_on(context, TDB_JSON_KEY, (tdb_text){(const char *)letters, length});
}

static int begin_collection(tdb_json_stream *stream, tdb_json_event event) {
    if (stream->depth == TDB_MAX_JSON_DEPTH) {
        stream->status =
            TDB_FAIL(stream->error, TDB_ERROR_LIMIT,
                     "the JSON is nested deeper than the limit of %d", TDB_MAX_JSON_DEPTH);
        return false;
    }
    const int goes_on = pass_on(stream, event, tdb_text_of(""));
    stream->depth++;
    return goes_on;
}

static int on_object(void *context) {
    return begin_collection(context, TDB_JSON_OBJECT);
}

static int on_array(void *context) {
    return begin_collection(context, TDB_JSON_ARRAY);
}

static int on_end(void *context) {
    tdb_json_stream *stream = context;
    stream->depth--;
    return pass_on(stream, TDB_JSON_END, tdb_text_of(""));
}

tdb_status tdb_json_stream_open(tdb_json_stream *stream) {
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_end,
    };

    stream->memory =
        malloc(BLOCK_BASE_BYTES + BLOCK_BYTES_PER_LETTER *
                                      (stream->longest_token + (size_t)SPARE_PIECES * PIECE_BYTES));
    TDB_TRY(stream->memory != NULL ? TDB_OK : TDB_FAIL_MEMORY(stream->error));
    stream->free_memory = stream->memory;
    stream->parser =
        yajl_alloc(&callbacks, &(yajl_alloc_funcs){allocate, resize, keep, stream}, stream);
    yajl_config(stream->parser, yajl_dont_validate_strings, !stream->checks_utf8);
    return TDB_OK;
}

static tdb_status judge(const tdb_json_stream *stream, yajl_status result) {
    if (result != yajl_status_error) {
        return stream->status;
    }
    tdb_text cause = tdb_text_of((const char *)yajl_get_error(stream->parser, false, NULL, 0));
    tdb_text_take(&cause, ':');
    cause = tdb_text_trim(cause);
    cause.length -= tdb_text_ends_with(cause, ".");
    return TDB_FAIL(stream->error, TDB_ERROR_INPUT, "this is not valid JSON: %.*s",
                    TDB_SHOWN(cause));
}

tdb_status tdb_json_stream_push(tdb_json_stream *stream, tdb_text bytes) {
    while (bytes.length > 0) {
        const tdb_text piece = {bytes.start, tdb_smaller(bytes.length, PIECE_BYTES)};
        stream->pending_bytes += piece.length;
        stream->is_parsing = true;
        TDB_TRY(judge(
            stream, yajl_parse(stream->parser, (const unsigned char *)piece.start, piece.length)));
        stream->is_parsing = false;
        stream->offset += piece.length;
        if (stream->limits_tokens && stream->pending_bytes > stream->longest_token) {
            return TDB_FAIL(stream->error, TDB_ERROR_LIMIT,
                            "a text in the JSON is longer than the limit of %zu bytes",
                            stream->longest_token);
        }
        bytes = tdb_text_from(bytes, piece.length);
    }
    return TDB_OK;
}

tdb_status tdb_json_stream_finish(tdb_json_stream *stream) {
    return judge(stream, yajl_complete_parse(stream->parser));
}

size_t tdb_json_stream_offset(const tdb_json_stream *stream) {
    return stream->offset + (stream->is_parsing ? yajl_get_bytes_consumed(stream->parser) : 0);
}

#endif
