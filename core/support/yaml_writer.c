/* Makes trees, and writes them as PyYAML lays them out. */
#include "support/escape.h"
#include "support/hash.h"
#include "support/yaml.h"

tdb_yaml tdb_yaml_plain(tdb_text text) {
    const bool is_null = tdb_text_is(text, "null");
    return (tdb_yaml){.kind = is_null ? TDB_YAML_NULL : TDB_YAML_SCALAR,
                      .text = text,
                      .source = text,
                      .hash = is_null ? 0 : tdb_hash(text.start, text.length)};
}

tdb_status tdb_yaml_collect(tdb_yaml_kind kind, tdb_buffer *children, tdb_arena *arena,
                            tdb_yaml *node, tdb_error *error) {
    *node =
        (tdb_yaml){.kind = (uint8_t)kind, .count = (uint32_t)TDB_ITEM_COUNT(tdb_yaml, *children)};
    node->children = (const void *)tdb_arena_take(arena, children);
    return node->children != NULL ? TDB_OK : TDB_FAIL_MEMORY(error);
}

static bool has_any(tdb_text text, const char *letters) {
    for (size_t offset = 0; offset < text.length; offset++) {
        if (strchr(letters, text.start[offset]) != NULL) {
            return true;
        }
    }
    return false;
}

static void write_scalar(const tdb_yaml *node, bool is_in_flow, tdb_buffer *out) {
    const tdb_text source = node->source;
    if (node->kind == TDB_YAML_NULL) {
        tdb_buffer_add_string(out, "null");
    } else if (!node->is_quoted && !has_any(node->text, is_in_flow ? ",[]{}\n" : "\n")) {
        tdb_buffer_add_text(out, node->text);
    } else if (node->is_quoted && has_any((tdb_text){source.start, 1}, "'\"") &&
               !has_any(source, "\r\n")) {
        tdb_buffer_add_text(out, source);
    } else {
        tdb_buffer_add_letter(out, '"');
        tdb_escape_json(out, node->text);
        tdb_buffer_add_letter(out, '"');
    }
}

static bool is_inline(const tdb_yaml *node) {
    return node->count == 0 || node->is_flow;
}

/* A collection that is being written. */
typedef struct {
    const tdb_yaml *node;
    uint32_t next;
    bool is_flow;
    size_t indent;
} frame;

static void start_line(size_t indent, tdb_buffer *out) {
    tdb_buffer_format(out, "\n%*s", (int)indent, "");
}

/* Writes what stands before the frame's next child, and gives that child's indentation. */
static size_t write_lead(const frame *open, tdb_buffer *out) {
    const tdb_yaml *child = &open->node->children[open->next];
    const bool is_mapping = open->node->kind == TDB_YAML_MAPPING;
    if (is_mapping && open->next % 2 == 1) {
        const size_t indent = open->indent + (child->kind == TDB_YAML_MAPPING ? 2 : 0);
        tdb_buffer_add_letter(out, ':');
        if (open->is_flow || is_inline(child)) {
            tdb_buffer_add_letter(out, ' ');
        } else {
            start_line(indent, out);
        }
        return indent;
    }
    if (open->is_flow) {
        tdb_buffer_add_string(out, open->next > 0 ? ", " : "");
        return 0;
    }
    if (open->next > 0) {
        start_line(open->indent, out);
    }
    tdb_buffer_add_string(out, is_mapping ? "" : "- ");
    return open->indent + 2;
}

tdb_status tdb_yaml_write(const tdb_yaml *root, tdb_buffer *out, tdb_error *error) {
    frame frames[TDB_MAX_YAML_DEPTH] = {{.node = root}};
    for (size_t depth = 1; depth > 0 && !out->failed;) {
        frame *open = &frames[depth - 1];
        if (open->next == open->node->count) {
            tdb_buffer_add_string(
                out, !open->is_flow ? "" : (open->node->kind == TDB_YAML_MAPPING ? "}" : "]"));
            depth--;
            continue;
        }
        if (depth == TDB_MAX_YAML_DEPTH || out->size > TDB_MAX_YAML_BYTES) {
            return TDB_FAIL(
                error, TDB_ERROR_LIMIT,
                "written out in full, the YAML would be past the limit of %zu MiB or of %d levels",
                TDB_MAX_YAML_BYTES >> 20, TDB_MAX_YAML_DEPTH);
        }
        const size_t indent = write_lead(open, out);
        const bool is_key = open->node->kind == TDB_YAML_MAPPING && open->next % 2 == 0;
        const tdb_yaml *child = &open->node->children[open->next++];
        if (child->kind == TDB_YAML_NULL || child->kind == TDB_YAML_SCALAR) {
            write_scalar(child, open->is_flow, out);
            continue;
        }
        const bool is_flow = open->is_flow || is_key || is_inline(child);
        tdb_buffer_add_string(out, !is_flow ? "" : (child->kind == TDB_YAML_MAPPING ? "{" : "["));
        frames[depth++] = (frame){child, 0, is_flow, indent};
    }
    tdb_buffer_add_letter(out, '\n');
    return tdb_buffer_status(out, error);
}
