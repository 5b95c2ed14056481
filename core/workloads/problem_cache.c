/* Goes through the entries of MIGraphX's problem cache. */
#include "workloads/problem_cache.h"

#include "support/json_parser.h"

static tdb_cache_entry entry_of(const tdb_node *pair, const char *file) {
    const tdb_node *key = tdb_node_at(pair, 0);
    const tdb_node *problem = tdb_node_get(key, "problem");
    const bool has_problem = tdb_node_is(problem, TDB_NODE_SCALAR);
    const bool has_solution = !tdb_node_is_null(tdb_node_at(pair, 1));
    const tdb_node *shown = has_problem ? problem : tdb_node_get(key, "name");
    const tdb_line line = {file, pair->line,
                           .text =
                               tdb_node_is(shown, TDB_NODE_SCALAR) ? shown->text : tdb_text_of("")};
    return (tdb_cache_entry){line, has_problem, has_solution, key != NULL && !has_solution};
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
