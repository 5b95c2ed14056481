/* Builds the tree from YAJL's events. */
#include "support/json_parser.h"

#ifndef TDB_HAS_YAJL

tdb_status tdb_json_parse(tdb_text text, const char *file, tdb_arena *arena, const tdb_node **root,
                          bool *is_cut, tdb_error *error) {
    (void)text;
    (void)arena;
    (void)is_cut;
    *root = NULL;
    return tdb_blame(
        TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                 "this build cannot read JSON. Install libyajl-dev, and build it again"),
        error, file, 0);
}

#else

#include <stdlib.h>
#include <yajl/yajl_parse.h>

#include "support/json_strict.h"
#include "support/lines.h"

/* YAJL does not survive a failed allocation, so it gets a block that is sure to be enough. Its two
 * buffers start at 2 KiB and double until they hold a token, so each takes under four times that.
 */
enum {
    BLOCK_BASE_BYTES = 32768,
    BLOCK_BYTES_PER_LETTER = 8,
    ENTRY_DEPTH = 2,
};

typedef struct {
    char *next;
} block;

/* Allocates from the block, and stores the size in front of the piece. */
static void *take_piece(void *context, size_t size) {
    block *memory = context;
    size_t *piece = (size_t *)(void *)memory->next;
    *piece = size;
    memory->next += (size / sizeof(max_align_t) + 2) * sizeof(max_align_t);
    return (char *)piece + sizeof(max_align_t);
}

static void *resize_piece(void *context, void *old, size_t size) {
    void *piece = take_piece(context, size);
    if (old != NULL) {
        const size_t old_size = *(size_t *)(void *)((char *)old - sizeof(max_align_t));
        memcpy(piece, old, tdb_smaller(old_size, size));
    }
    return piece;
}

static void keep_piece(void *context, void *piece) {
    (void)context;
    (void)piece;
}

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
    tdb_status status;
    yajl_handle parser;
    size_t counted; /* the bytes whose line ends are in `line` */
    uint32_t line;
    open_collection open[TDB_MAX_JSON_DEPTH + 1]; /* the first holds the root */
    size_t depth;
    size_t whole_depth;
} builder;

static uint32_t line_at(builder *state, size_t offset) {
    for (; state->counted < tdb_smaller(offset, state->text.length); state->counted++) {
        state->line += state->text.start[state->counted] == '\n';
    }
    return state->line;
}

static uint32_t current_line(builder *state) {
    return line_at(state, yajl_get_bytes_consumed(state->parser));
}

static int add_node(builder *state, tdb_node node) {
    tdb_buffer *siblings = &state->open[state->depth].children;
    tdb_buffer_add(siblings, &node, sizeof node);
    state->status = tdb_buffer_status(siblings, state->error);
    return state->status == TDB_OK;
}

static int add_scalar(builder *state, tdb_node_kind kind, tdb_text text, bool is_quoted) {
    text.start = tdb_arena_copy(state->arena, text);
    state->open[state->depth].children.failed |= text.start == NULL;
    return add_node(state, (tdb_node){.kind = (uint8_t)kind,
                                      .is_quoted = is_quoted,
                                      .line = current_line(state),
                                      .text = text});
}

static int on_null(void *context) {
    return add_scalar(context, TDB_NODE_NULL, tdb_text_of("null"), false);
}

static int on_boolean(void *context, int value) {
    return add_scalar(context, TDB_NODE_SCALAR, tdb_text_of(value ? "true" : "false"), false);
}

static int on_number(void *context, const char *digits, size_t length) {
    return add_scalar(context, TDB_NODE_SCALAR, (tdb_text){digits, length}, false);
}

static int on_string(void *context, const unsigned char *letters, size_t length) {
    return add_scalar(context, TDB_NODE_SCALAR, (tdb_text){(const char *)letters, length}, true);
}

static void note_whole(builder *state) {
    state->whole_depth = state->depth;
    for (size_t depth = 0; depth <= state->depth; depth++) {
        state->open[depth].whole_size = state->open[depth].children.size;
    }
}

static int begin_collection(builder *state, tdb_node_kind kind) {
    if (state->depth == TDB_MAX_JSON_DEPTH) {
        state->status =
            TDB_FAIL(state->error, TDB_ERROR_LIMIT,
                     "the JSON is nested deeper than the limit of %d", TDB_MAX_JSON_DEPTH);
        return false;
    }
    state->open[++state->depth] = (open_collection){.kind = kind, .line = current_line(state)};
    if (state->depth == ENTRY_DEPTH) {
        note_whole(state);
    }
    return true;
}

static int on_object(void *context) {
    return begin_collection(context, TDB_NODE_MAPPING);
}

static int on_array(void *context) {
    return begin_collection(context, TDB_NODE_SEQUENCE);
}

static int on_end(void *context) {
    builder *state = context;
    open_collection *ended = &state->open[state->depth--];
    tdb_node node;
    state->status =
        tdb_node_collect(ended->kind, &ended->children, state->arena, &node, state->error);
    node.line = ended->line;
    if (state->status != TDB_OK || !add_node(state, node)) {
        return false;
    }
    if (state->depth <= ENTRY_DEPTH) {
        note_whole(state);
    }
    return true;
}

static tdb_status close_cut_document(builder *state) {
    for (; state->depth > state->whole_depth; state->depth--) {
        tdb_buffer_free(&state->open[state->depth].children);
    }
    tdb_buffer_truncate(&state->open[state->depth].children, state->open[state->depth].whole_size);
    while (state->status == TDB_OK && state->depth > 0) {
        on_end(state);
    }
    return state->status;
}

static tdb_status fail_to_parse(builder *state) {
    tdb_text cause = tdb_text_of((const char *)yajl_get_error(state->parser, false, NULL, 0));
    tdb_text_take(&cause, ':');
    cause = tdb_text_trim(cause);
    cause.length -= tdb_text_ends_with(cause, ".");
    return TDB_FAIL(state->error, TDB_ERROR_INPUT, "this is not valid JSON: %.*s",
                    TDB_SHOWN(cause));
}

static tdb_status read_events(builder *state, bool *is_cut) {
    yajl_status result =
        yajl_parse(state->parser, (const unsigned char *)state->text.start, state->text.length);
    line_at(state,
            result == yajl_status_ok ? state->text.length : yajl_get_bytes_consumed(state->parser));
    if (result == yajl_status_ok && is_cut != NULL && state->depth > 0 && state->whole_depth > 0) {
        *is_cut = true;
        return close_cut_document(state);
    }
    result = result == yajl_status_ok ? yajl_complete_parse(state->parser) : result;
    return result == yajl_status_error ? fail_to_parse(state) : state->status;
}

static tdb_status parse_strict(builder *state, size_t longest_token, bool *is_cut) {
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_string,
        .yajl_end_map = on_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_end,
    };
    char *bytes = malloc(BLOCK_BASE_BYTES + BLOCK_BYTES_PER_LETTER * longest_token);
    TDB_TRY(bytes != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    block memory = {bytes};
    state->parser = yajl_alloc(
        &callbacks, &(yajl_alloc_funcs){take_piece, resize_piece, keep_piece, &memory}, state);
    const tdb_status status = read_events(state, is_cut);
    free(bytes);
    return status;
}

tdb_status tdb_json_parse(tdb_text text, const char *file, tdb_arena *arena, const tdb_node **root,
                          bool *is_cut, tdb_error *error) {
    TDB_TRY(tdb_blame(tdb_require_text(text, error), error, file, 0));
    tdb_buffer strict = {0};
    const size_t longest_token = tdb_json_make_strict(text, &strict);
    builder state = {tdb_buffer_text(&strict), arena, error, .line = 1};
    tdb_status status = tdb_buffer_status(&strict, error);
    status = status == TDB_OK ? parse_strict(&state, longest_token, is_cut) : status;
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

#endif
