/* Writes trees as PyYAML lays them out. */
#include "support/escape.h"
#include "support/yaml.h"

static bool has_any(tdb_text text, const char *letters) {
    for (size_t offset = 0; offset < text.length; offset++) {
        if (strchr(letters, text.start[offset]) != NULL) {
            return true;
        }
    }
    return false;
}

static void write_scalar(const tdb_node *node, bool is_in_flow, tdb_buffer *out) {
    const tdb_text source = node->source;
    if (node->kind == TDB_NODE_NULL) {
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

static bool is_inline(const tdb_node *node) {
    return node->count == 0 || node->is_flow;
}

/* A collection that is being written. */
typedef struct {
    const tdb_node *node;
    uint32_t next;
    bool is_flow;
    size_t indent;
} frame;

static void start_line(size_t indent, tdb_buffer *out) {
    tdb_buffer_format(out, "\n%*s", (int)indent, "");
}

/* Writes what stands before the frame's next child, and gives that child's indentation. */
static size_t write_lead(const frame *open, tdb_buffer *out) {
    const tdb_node *child = &open->node->children[open->next];
    const bool is_mapping = open->node->kind == TDB_NODE_MAPPING;
    if (is_mapping && open->next % 2 == 1) {
        const size_t indent = open->indent + (child->kind == TDB_NODE_MAPPING ? 2 : 0);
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

tdb_status tdb_yaml_write(const tdb_node *root, tdb_buffer *out, tdb_error *error) {
    frame frames[TDB_MAX_YAML_DEPTH] = {{.node = root}};
    for (size_t depth = 1; depth > 0 && !out->failed;) {
        frame *open = &frames[depth - 1];
        if (open->next == open->node->count) {
            tdb_buffer_add_string(
                out, !open->is_flow ? "" : (open->node->kind == TDB_NODE_MAPPING ? "}" : "]"));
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
        const bool is_key = open->node->kind == TDB_NODE_MAPPING && open->next % 2 == 0;
        const tdb_node *child = &open->node->children[open->next++];
        if (child->kind == TDB_NODE_NULL || child->kind == TDB_NODE_SCALAR) {
            write_scalar(child, open->is_flow, out);
            continue;
        }
        const bool is_flow = open->is_flow || is_key || is_inline(child);
        tdb_buffer_add_string(out, !is_flow ? "" : (child->kind == TDB_NODE_MAPPING ? "{" : "["));
        frames[depth++] = (frame){child, 0, is_flow, indent};
    }
    tdb_buffer_add_letter(out, '\n');
    return tdb_buffer_status(out, error);
}
