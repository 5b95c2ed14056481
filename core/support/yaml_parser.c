/* Builds the tree from libyaml's events. */
#include "support/yaml.h"

#ifndef TDB_HAS_LIBYAML

tdb_status tdb_yaml_check_syntax(tdb_text text, const char *file, tdb_error *error) {
    (void)text;
    (void)file;
    (void)error;
    return TDB_OK;
}

tdb_status tdb_yaml_parse(tdb_text text, const char *file, tdb_yaml_filter needs, tdb_arena *arena,
                          const tdb_node **root, tdb_error *error) {
    (void)text;
    (void)file;
    (void)needs;
    (void)arena;
    *root = NULL;
    return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                    "this build cannot read YAML. Install libyaml-dev, and build it again");
}

#else

#include <yaml.h>

#include "support/hash.h"
#include "support/lines.h"
#include "support/names.h"

enum {
    RECORD_DEPTH = 3,
    MAX_DIRECTIVES = 100,
};

typedef struct {
    size_t place;    /* among the pending nodes */
    uint32_t anchor; /* TDB_NO_NAME for none */
    uint64_t weight_before;
} open_collection;

typedef struct {
    tdb_node node;   /* with line 0 until it is whole */
    uint64_t weight; /* its nodes and their text's bytes, were its aliases written out */
} anchored_node;

typedef struct {
    tdb_text text;
    tdb_arena *arena;
    tdb_error *error;
    const char *file;
    tdb_yaml_filter needs;
    bool is_skipping;  /* the value of a key that is not needed, or with no arena everything */
    size_t skip_depth; /* of the collections that are open in it */
    bool is_ascii;
    size_t letter; /* libyaml counts letters; this one starts at `byte` */
    size_t byte;
    tdb_buffer pending; /* the open collections, each followed by its children so far */
    open_collection open[TDB_MAX_YAML_DEPTH];
    size_t depth;
    tdb_names anchors;
    tdb_buffer anchored; /* of anchored_node */
    uint64_t weight;     /* of all nodes so far */
    uint64_t aliased_weight;
} builder;

static bool continues_letter(const builder *state) {
    return state->byte < state->text.length && (state->text.start[state->byte] & 0xC0) == 0x80;
}

static const char *place_of(builder *state, yaml_mark_t mark) {
    if (state->is_ascii) {
        return state->text.start +
               (mark.index < state->text.length ? mark.index : state->text.length);
    }
    for (; state->letter < mark.index && state->byte < state->text.length; state->letter++) {
        do {
            state->byte++;
        } while (continues_letter(state));
    }
    for (; state->letter > mark.index; state->letter--) {
        do {
            state->byte--;
        } while (continues_letter(state));
    }
    return state->text.start + state->byte;
}

static tdb_node node_at(builder *state, const yaml_event_t *event, tdb_node_kind kind) {
    const char *start = place_of(state, event->start_mark);
    return (tdb_node){.kind = (uint8_t)kind,
                      .line = (uint32_t)event->start_mark.line + 1,
                      .column = (uint32_t)event->start_mark.column,
                      .text = {start, 0},
                      .source = {start, (size_t)(place_of(state, event->end_mark) - start)}};
}

static tdb_status number_anchor(builder *state, const yaml_char_t *name, uint32_t *number) {
    *number = TDB_NO_NAME;
    if (name == NULL) {
        return TDB_OK;
    }
    TDB_TRY(tdb_names_add(&state->anchors, tdb_text_of((const char *)name), number, state->error));
    if (*number == TDB_ITEM_COUNT(anchored_node, state->anchored)) {
        tdb_buffer_add(&state->anchored, &(anchored_node){0}, sizeof(anchored_node));
    }
    return tdb_buffer_status(&state->anchored, state->error);
}

static void keep_anchor(builder *state, uint32_t anchor, const tdb_node *node, uint64_t weight) {
    if (anchor != TDB_NO_NAME) {
        TDB_ITEMS(anchored_node, state->anchored)[anchor] = (anchored_node){*node, weight};
    }
}

static tdb_status add_node(builder *state, const tdb_node *node) {
    tdb_buffer_add(&state->pending, node, sizeof *node);
    return tdb_buffer_status(&state->pending, state->error);
}

/* Nulls and booleans have several spellings. */
static void classify_plain(tdb_node *node) {
    const tdb_text text = node->text;
    if (text.length == 0 || tdb_text_is(text, "~") || tdb_text_is(text, "null")) {
        node->kind = TDB_NODE_NULL;
        node->hash = 0;
    } else if (text.length <= strlen("false") && tdb_is_letter(text.start[0])) {
        node->hash = tdb_text_names(text, "true yes") ? 1 : node->hash;
        node->hash = tdb_text_names(text, "false no") ? 2 : node->hash;
    }
}

static tdb_status add_scalar(builder *state, const yaml_event_t *event) {
    const tdb_text value = {(const char *)event->data.scalar.value, event->data.scalar.length};
    tdb_node node = node_at(state, event, TDB_NODE_SCALAR);
    node.text.start = tdb_text_equal(value, node.source) ? node.source.start
                                                         : tdb_arena_copy(state->arena, value);
    node.text.length = value.length;
    node.hash = tdb_hash(value.start, value.length);
    TDB_TRY(node.text.start != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    node.is_quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (!node.is_quoted) {
        classify_plain(&node);
    }
    uint32_t anchor = TDB_NO_NAME;
    TDB_TRY(number_anchor(state, event->data.scalar.anchor, &anchor));
    state->weight += 1 + value.length;
    keep_anchor(state, anchor, &node, 1 + value.length);
    return add_node(state, &node);
}

static tdb_status add_alias(builder *state, const yaml_event_t *event) {
    uint32_t anchor = TDB_NO_NAME;
    TDB_TRY(number_anchor(state, event->data.alias.anchor, &anchor));
    if (anchor == TDB_NO_NAME || TDB_ITEMS(anchored_node, state->anchored)[anchor].node.line == 0) {
        return TDB_FAIL(state->error, TDB_ERROR_INPUT, "the alias has no whole anchor above it");
    }
    const anchored_node *anchored = &TDB_ITEMS(anchored_node, state->anchored)[anchor];
    state->weight += anchored->weight;
    state->aliased_weight += anchored->weight;
    if (state->aliased_weight > TDB_MAX_ALIASED_BYTES) {
        return TDB_FAIL(state->error, TDB_ERROR_LIMIT,
                        "the aliases stand for more than the limit of %zu MiB",
                        TDB_MAX_ALIASED_BYTES >> 20);
    }
    const tdb_node here = node_at(state, event, TDB_NODE_NULL);
    tdb_node node = anchored->node;
    node.is_alias = true;
    node.line = here.line;
    node.column = here.column;
    node.source = here.source;
    return add_node(state, &node);
}

static tdb_status check_depth(const builder *state) {
    return state->depth + state->skip_depth < TDB_MAX_YAML_DEPTH
               ? TDB_OK
               : TDB_FAIL(state->error, TDB_ERROR_LIMIT,
                          "the YAML is nested deeper than the limit of %d", TDB_MAX_YAML_DEPTH);
}

static tdb_status begin_collection(builder *state, const yaml_event_t *event) {
    TDB_TRY(check_depth(state));

    const bool is_mapping = event->type == YAML_MAPPING_START_EVENT;
    tdb_node node = node_at(state, event, is_mapping ? TDB_NODE_MAPPING : TDB_NODE_SEQUENCE);
    node.is_flow = is_mapping ? event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                              : event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    open_collection *opened = &state->open[state->depth++];
    opened->weight_before = state->weight++;
    opened->place = TDB_ITEM_COUNT(tdb_node, state->pending);
    TDB_TRY(number_anchor(
        state, is_mapping ? event->data.mapping_start.anchor : event->data.sequence_start.anchor,
        &opened->anchor));
    return add_node(state, &node);
}

static uint64_t hash_of_children(const tdb_node *node) {
    uint64_t hash = node->kind;
    for (size_t child = 0; child < node->count; child++) {
        if (node->kind == TDB_NODE_SEQUENCE) {
            hash = tdb_hash_pair(hash, node->children[child].hash);
        } else if (child % 2 == 1) {
            hash += tdb_hash_pair(node->children[child - 1].hash, node->children[child].hash);
        }
    }
    return hash;
}

static tdb_status end_collection(builder *state, const yaml_event_t *event) {
    if (state->depth == 0 || state->pending.bytes == NULL) {
        return TDB_FAIL(state->error, TDB_ERROR_INPUT, "a collection ends that never began");
    }
    const open_collection ended = state->open[--state->depth];
    const tdb_node *first = &TDB_ITEMS(tdb_node, state->pending)[ended.place];
    tdb_node node = *first;
    node.count = (uint32_t)(TDB_ITEM_COUNT(tdb_node, state->pending) - ended.place - 1);
    tdb_node *children = TDB_NEW(state->arena, tdb_node, node.count);
    TDB_TRY(children != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    node.children = memcpy(children, first + 1, node.count * sizeof node);
    node.hash = hash_of_children(&node);
    node.source.length =
        node.is_flow ? (size_t)(place_of(state, event->end_mark) - node.source.start) : 0;
    tdb_buffer_truncate(&state->pending, ended.place * sizeof node);
    keep_anchor(state, ended.anchor, &node, state->weight - ended.weight_before);
    return add_node(state, &node);
}

static bool is_needless_key(const builder *state, const yaml_event_t *event) {
    if (state->needs == NULL || state->depth != RECORD_DEPTH || state->pending.bytes == NULL) {
        return false;
    }
    const tdb_node *nodes = TDB_ITEMS(tdb_node, state->pending);
    const size_t record = state->open[RECORD_DEPTH - 1].place;
    return nodes[record].kind == TDB_NODE_MAPPING &&
           nodes[state->open[RECORD_DEPTH - 2].place].kind == TDB_NODE_SEQUENCE &&
           (TDB_ITEM_COUNT(tdb_node, state->pending) - record) % 2 == 1 &&
           !state->needs(
               (tdb_text){(const char *)event->data.scalar.value, event->data.scalar.length});
}

static tdb_status skip_event(builder *state, const yaml_event_t *event) {
    if (event->type == YAML_SEQUENCE_START_EVENT || event->type == YAML_MAPPING_START_EVENT) {
        TDB_TRY(check_depth(state));
        state->skip_depth++;
    }
    state->skip_depth -=
        event->type == YAML_SEQUENCE_END_EVENT || event->type == YAML_MAPPING_END_EVENT;
    state->is_skipping = state->skip_depth > 0 || state->arena == NULL;
    return TDB_OK;
}

static tdb_status take_event(builder *state, const yaml_event_t *event) {
    if (state->is_skipping) {
        return skip_event(state, event);
    }
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        state->is_skipping = is_needless_key(state, event);
        return state->is_skipping ? TDB_OK : add_scalar(state, event);
    case YAML_ALIAS_EVENT:
        return add_alias(state, event);
    case YAML_SEQUENCE_START_EVENT:
    case YAML_MAPPING_START_EVENT:
        return begin_collection(state, event);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return end_collection(state, event);
    case YAML_DOCUMENT_START_EVENT:
        return state->pending.size == 0
                   ? TDB_OK
                   : TDB_FAIL(state->error, TDB_ERROR_INPUT, "a second YAML document starts here");
    default:
        return TDB_OK;
    }
}

static tdb_status fail_to_parse(const builder *state, const yaml_parser_t *parser) {
    if (parser->error == YAML_MEMORY_ERROR || parser->problem == NULL) {
        return TDB_FAIL_MEMORY(state->error);
    }
    size_t line = parser->problem_mark.line + 1;
    for (size_t byte = 0; parser->error == YAML_READER_ERROR && byte < parser->problem_offset;
         byte++) {
        line += byte < state->text.length && state->text.start[byte] == '\n';
    }
    return tdb_blame(TDB_FAIL(state->error, TDB_ERROR_INPUT, "this is not valid YAML: %s%s%s",
                              parser->problem, parser->context ? " " : "",
                              parser->context ? parser->context : ""),
                     state->error, state->file, line);
}

static tdb_status read_events(builder *state, yaml_parser_t *parser) {
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            return fail_to_parse(state, parser);
        }
        const tdb_status status = tdb_blame(take_event(state, &event), state->error, state->file,
                                            event.start_mark.line + 1);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        TDB_TRY(status);
    }
    return state->pending.size > 0 || state->arena == NULL
               ? TDB_OK
               : TDB_FAIL(state->error, TDB_ERROR_INPUT, "the file is empty");
}

static bool is_ascii(tdb_text text) {
    unsigned char bits = 0;
    for (size_t byte = 0; byte < text.length; byte++) {
        bits |= (unsigned char)text.start[byte];
    }
    return bits < 0x80;
}

/* libyaml compares each %TAG directive with all before it, and gives no event meanwhile. */
static tdb_status check_directives(tdb_text text, tdb_error *error) {
    size_t count = 0;
    for (tdb_text_take(&text, '%'); text.length > 0; tdb_text_take(&text, '%')) {
        count += tdb_text_starts_with(text, "TAG");
    }
    return count <= MAX_DIRECTIVES
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_LIMIT,
                          "there are more than the limit of %d %%TAG directives", MAX_DIRECTIVES);
}

tdb_status tdb_yaml_check_syntax(tdb_text text, const char *file, tdb_error *error) {
    return tdb_yaml_parse(text, file, NULL, NULL, NULL, error);
}

tdb_status tdb_yaml_parse(tdb_text text, const char *file, tdb_yaml_filter needs, tdb_arena *arena,
                          const tdb_node **root, tdb_error *error) {
    if (text.length > TDB_MAX_YAML_BYTES) {
        tdb_error_set(error, TDB_ERROR_LIMIT, "the file is larger than the limit of %zu MiB",
                      TDB_MAX_YAML_BYTES >> 20);
        return tdb_blame(TDB_ERROR_LIMIT, error, file, 0);
    }
    TDB_TRY(tdb_blame(tdb_require_text(text, error), error, file, 0));
    text = tdb_text_from(text, tdb_text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
    TDB_TRY(tdb_blame(check_directives(text, error), error, file, 0));
    yaml_parser_t parser;
    TDB_TRY(yaml_parser_initialize(&parser) ? TDB_OK : TDB_FAIL_MEMORY(error));
    /* Places are counted in UTF-8, so libyaml must not guess another encoding. */
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.start, text.length);
    /* A value that is skipped could hold an anchor. */
    const bool may_skip = memchr(text.start, '&', text.length) == NULL;
    builder state = {text,
                     arena,
                     error,
                     file,
                     may_skip ? needs : NULL,
                     .is_skipping = arena == NULL,
                     .is_ascii = is_ascii(text)};
    tdb_status status = read_events(&state, &parser);
    if (status == TDB_OK && arena != NULL) {
        tdb_node *kept = TDB_NEW(arena, tdb_node, 1);
        status = kept != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
        *root = kept != NULL ? memcpy(kept, state.pending.bytes, sizeof *kept) : NULL;
    }
    yaml_parser_delete(&parser);
    tdb_buffer_free(&state.pending);
    tdb_buffer_free(&state.anchored);
    tdb_names_free(&state.anchors);
    return tdb_blame(status, error, file, 0);
}

#endif
