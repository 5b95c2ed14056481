/* Goes through the entries of MIGraphX's problem cache. */
#include "workloads/problem_cache.h"

#include "support/escape.h"
#include "support/json_parser.h"

#define MLIR_NAME "gpu::mlir_op"

static tdb_cache_entry entry_of(const tdb_node *pair, const char *file) {
    const tdb_node *key = tdb_node_at(pair, 0);
    const tdb_node *problem = tdb_node_get(key, "problem");
    const bool has_problem = tdb_node_is(problem, TDB_NODE_SCALAR);
    const bool has_solution = !tdb_node_is_null(tdb_node_at(pair, 1));
    const tdb_node *shown = has_problem ? problem : tdb_node_get(key, "name");
    const tdb_line line = {file, pair->line,
                           .text =
                               tdb_node_is(shown, TDB_NODE_SCALAR) ? shown->text : tdb_text_of("")};
    return (tdb_cache_entry){line, has_problem, has_solution, key != NULL && !has_solution, pair};
}

tdb_status tdb_read_problem_cache(tdb_text json, const char *file, tdb_cache_visitor visit,
                                  void *state, tdb_error *error) {
    tdb_arena arena = {0};
    const tdb_node *root = NULL;
    tdb_status status = tdb_json_parse(json, file, &arena, &root, NULL, error);
    for (size_t position = 0; status == TDB_OK && tdb_node_at(root, position) != NULL; position++) {
        const tdb_cache_entry entry = entry_of(tdb_node_at(root, position), file);
        status = visit(state, &entry);
    }
    tdb_arena_free(&arena);
    return status;
}

bool tdb_is_mlir_entry(const tdb_cache_entry *entry) {
    const tdb_node *name = tdb_node_get(tdb_node_at(entry->pair, 0), "name");
    return entry->has_problem && name != NULL && tdb_text_is(name->text, MLIR_NAME);
}

static void write_string(tdb_buffer *out, tdb_text text) {
    tdb_buffer_add_letter(out, '"');
    tdb_escape_json(out, text);
    tdb_buffer_add_letter(out, '"');
}

/* A number keeps its text. The parser has limited the depth. */
static void write_node(const tdb_node *node, tdb_buffer *out) { // NOLINT(misc-no-recursion)
    if (node->kind == TDB_NODE_NULL) {
        tdb_buffer_add_string(out, "null");
    } else if (node->kind == TDB_NODE_SCALAR) {
        (node->is_quoted ? write_string : tdb_buffer_add_text)(out, node->text);
    } else {
        const bool is_object = node->kind == TDB_NODE_MAPPING;
        tdb_buffer_add_letter(out, is_object ? '{' : '[');
        for (uint32_t child = 0; child < node->count; child++) {
            const char *separator = is_object && child % 2 == 1 ? ": " : ", ";
            tdb_buffer_add_string(out, child > 0 ? separator : "");
            write_node(&node->children[child], out);
        }
        tdb_buffer_add_letter(out, is_object ? '}' : ']');
    }
}

static void begin_entry(tdb_buffer *out) {
    tdb_buffer_add_string(out, out->size == 0 ? "[" : ",\n ");
}

void tdb_write_cache_entry(const tdb_cache_entry *entry, tdb_buffer *out) {
    begin_entry(out);
    write_node(entry->pair, out);
}

void tdb_write_cache_solution(tdb_text key, const char *config, tdb_buffer *out) {
    begin_entry(out);
    tdb_buffer_add_string(out, "[{\"name\": \"" MLIR_NAME "\", \"problem\": ");
    write_string(out, key);
    tdb_buffer_add_string(out, "}, ");
    write_string(out, tdb_text_of(config));
    tdb_buffer_add_letter(out, ']');
}

void tdb_end_problem_cache(tdb_buffer *out) {
    tdb_buffer_add_string(out, out->size == 0 ? "[]\n" : "]\n");
}
