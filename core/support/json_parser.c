/* Builds the tree from the events of a JSON stream. */
#include "support/json_parser.h"

#include "support/json_strict.h"
#include "support/lines.h"

enum {
    ENTRY_DEPTH = 2
};

typedef struct {
    tdb_node_kind kind;
    uint32_t line;
    tdb_buffer children;
    size_t whole_size; /* of the children, when an entry was last whole */
} open_collection;

typedef struct {
    tdb_text text;
    tdb_arena *arena;
    tdb_error *error;
    tdb_json_stream stream;
    size_t counted; /* the bytes whose line ends are in `line` */
    uint32_t line;
    open_collection open[TDB_MAX_JSON_DEPTH + 1]; /* the first holds the root */
    size_t depth;
    size_t whole_depth;
} builder;

static uint32_t current_line(builder *state) {
    const size_t offset = tdb_smaller(tdb_json_stream_offset(&state->stream), state->text.length);
    for (; state->counted < offset; state->counted++) {
        state->line += state->text.start[state->counted] == '\n';
    }
    return state->line;
}

static tdb_status add_node(builder *state, tdb_node node) {
    tdb_buffer *siblings = &state->open[state->depth].children;
    tdb_buffer_add(siblings, &node, sizeof node);
    return tdb_buffer_status(siblings, state->error);
}

static tdb_status add_scalar(builder *state, tdb_json_event event, tdb_text text) {
    text.start = tdb_arena_copy(state->arena, text);
    state->open[state->depth].children.failed |= text.start == NULL;
    return add_node(state,
                    (tdb_node){.kind = event == TDB_JSON_NULL ? TDB_NODE_NULL : TDB_NODE_SCALAR,
                               .is_quoted = event == TDB_JSON_KEY || event == TDB_JSON_STRING,
                               .line = current_line(state),
                               .text = text});
}

static void note_whole(builder *state) {
    state->whole_depth = state->depth;
    for (size_t depth = 0; depth <= state->depth; depth++) {
        state->open[depth].whole_size = state->open[depth].children.size;
    }
}

static tdb_status begin_collection(builder *state, tdb_node_kind kind) {
    state->open[++state->depth] = (open_collection){.kind = kind, .line = current_line(state)};
    if (state->depth == ENTRY_DEPTH) {
        note_whole(state);
    }
    return TDB_OK;
}

static tdb_status end_collection(builder *state) {
    open_collection *ended = &state->open[state->depth--];
    tdb_node node;
    TDB_TRY(tdb_node_collect(ended->kind, &ended->children, state->arena, &node, state->error));
    node.line = ended->line;
    TDB_TRY(add_node(state, node));
    if (state->depth <= ENTRY_DEPTH) {
        note_whole(state);
    }
    return TDB_OK;
}

static tdb_status take_event(void *context, tdb_json_event event, tdb_text text) {
    if (event == TDB_JSON_OBJECT || event == TDB_JSON_ARRAY) {
        return begin_collection(context,
                                event == TDB_JSON_OBJECT ? TDB_NODE_MAPPING : TDB_NODE_SEQUENCE);
    }
    return event == TDB_JSON_END ? end_collection(context) : add_scalar(context, event, text);
}

static tdb_status close_cut_document(builder *state) {
    for (; state->depth > state->whole_depth; state->depth--) {
        tdb_buffer_free(&state->open[state->depth].children);
    }
    tdb_buffer_truncate(&state->open[state->depth].children, state->open[state->depth].whole_size);
    while (state->depth > 0) {
        TDB_TRY(end_collection(state));
    }
    return TDB_OK;
}

static tdb_status read_events(builder *state, size_t longest_token, bool *is_cut) {
    state->stream = (tdb_json_stream){.visit = take_event,
                                      .state = state,
                                      .error = state->error,
                                      .longest_token = longest_token,
                                      .checks_utf8 = true};
    TDB_TRY(tdb_json_stream_open(&state->stream));
    const tdb_status status = tdb_json_stream_push(&state->stream, state->text);
    current_line(state);
    TDB_TRY(status);
    if (is_cut != NULL && state->depth > 0 && state->whole_depth > 0) {
        *is_cut = true;
        return close_cut_document(state);
    }
    return tdb_json_stream_finish(&state->stream);
}

tdb_status tdb_json_parse(tdb_text text, const char *file, tdb_arena *arena, const tdb_node **root,
                          bool *is_cut, tdb_error *error) {
    TDB_TRY(tdb_blame(tdb_require_text(text, error), error, file, 0));
    tdb_buffer strict = {0};
    const size_t longest_token = tdb_json_make_strict(text, &strict);
    builder state = {tdb_buffer_text(&strict), arena, error, .line = 1};
    tdb_status status = tdb_buffer_status(&strict, error);
    status = status == TDB_OK ? read_events(&state, longest_token, is_cut) : status;
    tdb_json_stream_close(&state.stream);
    if (status == TDB_OK) {
        *root = (const void *)tdb_arena_take(arena, &state.open[0].children);
        status = *root != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
    }
    for (size_t depth = 0; depth <= state.depth; depth++) {
        tdb_buffer_free(&state.open[depth].children);
    }
    tdb_buffer_free(&strict);
    return tdb_blame(status, error, file, state.line);
}
