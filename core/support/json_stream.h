/* Reads JSON piece by piece, as events. */
#ifndef TDB_SUPPORT_JSON_STREAM_H
#define TDB_SUPPORT_JSON_STREAM_H

#include "support/error.h"
#include "support/text.h"

#define TDB_MAX_JSON_DEPTH 64

typedef enum {
    TDB_JSON_NULL,
    TDB_JSON_WORD, /* a number, true or false */
    TDB_JSON_STRING,
    TDB_JSON_KEY,
    TDB_JSON_OBJECT,
    TDB_JSON_ARRAY,
    TDB_JSON_END,
} tdb_json_event;

/* Starts with its first six members set, and the rest zero. It must not move while it is open. */
typedef struct {
    /* The text lasts only for the call. */
    tdb_status (*visit)(void *state, tdb_json_event event, tdb_text text);
    void *state;
    tdb_error *error;
    size_t longest_token;
    bool limits_tokens; /* a longer one is refused. Otherwise the caller vouches that there is none
                         */
    bool checks_utf8;

    size_t depth; /* of the collections around the event; a start or an end is outside its own */
    tdb_status status;
    void *parser;
    char *memory, *free_memory;
    size_t pending_bytes; /* since the last event, at most */
    size_t offset;        /* of the piece at hand */
    bool is_parsing;
} tdb_json_stream;

tdb_status tdb_json_stream_open(tdb_json_stream *stream);

tdb_status tdb_json_stream_push(tdb_json_stream *stream, tdb_text bytes);

/* Fails unless the document is whole. */
tdb_status tdb_json_stream_finish(tdb_json_stream *stream);

/* How many bytes have been read: up to the event at hand, or to a fault. */
size_t tdb_json_stream_offset(const tdb_json_stream *stream);

void tdb_json_stream_close(tdb_json_stream *stream);

#endif
