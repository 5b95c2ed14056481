/* Tells which of rocPRIM's tuners wrote a JSON file, and has it read. */
#include "libraries/rocprim/tools/results.h"

static tdb_status read_document(tdb_results_file *file, tdb_text json, bool *is_cut) {
    tdb_revision *revision = file->revision;
    TDB_TRY(tdb_json_parse(json, file->path, file->scratch, &file->root, is_cut, revision->error));
    const size_t before = revision->results.size;
    if (tdb_node_is(tdb_node_get(file->root, "benchmarks"), TDB_NODE_SEQUENCE)) {
        TDB_TRY(tdb_read_google_benchmark(file));
    } else if (tdb_node_is(tdb_node_get(file->root, "cache"), TDB_NODE_MAPPING)) {
        TDB_TRY(tdb_read_kernel_tuner_cache(file));
    } else {
        return TDB_FAIL(
            revision->error, TDB_ERROR_INPUT,
            "this JSON has neither Google Benchmark's \"benchmarks\" nor Kernel Tuner's \"cache\"");
    }
    TDB_TRY(tdb_buffer_status(&revision->results, revision->error));
    if (revision->results.size == before) {
        tdb_host_tell(revision->host, "tunedb: warning: %s: the file has no result", file->path);
    }
    return TDB_OK;
}

tdb_status tdb_rocprim_read_results(tdb_revision *revision, const char *path, tdb_text json) {
    tdb_arena scratch = {0};
    bool is_cut = false;
    tdb_results_file file = {revision, path, .scratch = &scratch,
                             .result = {.origin = tdb_path_name(path)}};
    const tdb_status status = read_document(&file, json, &is_cut);
    if (status == TDB_OK && is_cut) {
        tdb_host_tell(
            revision->host,
            "tunedb: note: %s: the file was never closed, and is read up to its last whole entry",
            path);
    }

    tdb_arena_free(&scratch);
    return tdb_blame(status, revision->error, path, 0);
}
