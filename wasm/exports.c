/* The core as a WebAssembly module: its exports, and a host table made of its imports.
 * src/core.ts is the other side. */
#include <stdlib.h>

#include "libraries/database.h"
#include "libraries/sources.h"

#define EXPORT(name) __attribute__((used, export_name(name)))
#define IMPORT(name) __attribute__((import_module("host"), import_name(name)))

// clang-format off
IMPORT("inspect") tdb_path_kind host_inspect(void *context, const char *path);
IMPORT("list") tdb_status host_list(void *context, const char *path, tdb_entry_visitor visit, void *state, tdb_error *error);
IMPORT("read") tdb_status host_read(const char *path, bool unpack, tdb_chunk_visitor visit, void *state, tdb_error *error);
IMPORT("save") tdb_status host_save(void *context, const char *path, const void *bytes, size_t size, tdb_error *error);
IMPORT("print") tdb_status host_print(void *context, tdb_stream stream, const char *bytes, size_t size, tdb_error *error);
IMPORT("environment") const char *host_environment(void *context, const char *name);
IMPORT("runGit") tdb_status host_run_git(void *context, const char *const *arguments, tdb_error *error);
IMPORT("makeScratchFolder") tdb_status host_make_scratch_folder(void *context, char *path, size_t capacity, tdb_error *error);
IMPORT("serve") tdb_status host_serve(void *context, const char *page, size_t size, uint16_t port, bool open_browser, tdb_error *error);
IMPORT("progress") void host_progress(void *context, const char *text);
IMPORT("resolve") tdb_status host_resolve(void *context, const char *path, char *resolved, size_t capacity, tdb_error *error);
IMPORT("holdSaves") void host_hold_saves(void *context);
IMPORT("releaseSaves") tdb_status host_release_saves(void *context, bool keeps, tdb_error *error);
// clang-format on

/* Set only as a call ends, since a host may make another call in the midst of one. */
static tdb_error last_error;

static tdb_status stream(void *context, const char *path, tdb_chunk_visitor visit, void *state,
                         tdb_error *error) {
    (void)context;
    return host_read(path, true, visit, state, error);
}

static tdb_status gather(void *contents, const char *bytes, size_t size) {
    tdb_buffer_add(contents, bytes, size);
    return tdb_buffer_status(contents, NULL);
}

static tdb_status map(void *context, const char *path, const void **bytes, size_t *size,
                      tdb_error *error) {
    (void)context;
    tdb_buffer contents = {0};
    const tdb_status status = host_read(path, false, gather, &contents, error);
    if (status != TDB_OK) {
        tdb_buffer_free(&contents);
        return status == TDB_ERROR_MEMORY ? TDB_FAIL_MEMORY(error) : status;
    }
    *bytes = tdb_buffer_string(&contents);
    *size = contents.size;
    return TDB_OK;
}

static void unmap(void *context, const void *bytes, size_t size) {
    (void)context;
    if (size > 0) {
        free((void *)bytes);
    }
}

static tdb_host make_host(bool colour, const char *share) {
    return (tdb_host){
        .colour = colour,
        .share = share,
        .inspect = host_inspect,
        .list = host_list,
        .map = map,
        .unmap = unmap,
        .stream = stream,
        .save = host_save,
        .print = host_print,
        .environment = host_environment,
        .run_git = host_run_git,
        .make_scratch_folder = host_make_scratch_folder,
        .serve = host_serve,
        .progress = host_progress,
        .resolve = host_resolve,
        .hold_saves = host_hold_saves,
        .release_saves = host_release_saves,
    };
}

EXPORT("allocate") void *wasm_allocate(size_t size) {
    return malloc(size);
}

EXPORT("release") void wasm_release(void *bytes) {
    free(bytes);
}

EXPORT("run")
int wasm_run(const tdb_sources *sources, const char *const *arguments, size_t count, bool colour,
             const char *share) {
    const tdb_host host = make_host(colour, share);
    tdb_error error;
    const int status = tdb_run(&host, sources ? sources->db : NULL, arguments, count, &error);
    last_error = error;
    return status;
}

EXPORT("close") void wasm_close(tdb_sources *sources) {
    const tdb_host host = make_host(false, NULL);
    tdb_sources_close(&host, sources);
    free(sources);
}

/* NULL on failure. */
EXPORT("open") tdb_sources *wasm_open(const char *const *paths, size_t count) {
    const tdb_host host = make_host(false, NULL);
    tdb_sources *sources = calloc(1, sizeof *sources);
    if (sources == NULL) {
        tdb_error_set(&last_error, TDB_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    sources->keeps_going = true;
    tdb_error error = {.status = TDB_OK};
    if (tdb_sources_open(&host, paths, count, sources, &error) != TDB_OK) {
        last_error = error;
        wasm_close(sources);
        return NULL;
    }
    return sources;
}

EXPORT("databaseBytes") const void *wasm_database_bytes(const tdb_sources *sources) {
    return sources->db->file.bytes;
}

EXPORT("databaseSize") size_t wasm_database_size(const tdb_sources *sources) {
    return sources->db->file.size;
}

EXPORT("errorKind") const char *wasm_error_kind(void) {
    return tdb_status_name(last_error.status);
}

EXPORT("errorMessage") const char *wasm_error_message(void) {
    return last_error.message;
}

EXPORT("errorFile") const char *wasm_error_file(void) {
    return last_error.file;
}

EXPORT("errorLine") double wasm_error_line(void) {
    return (double)last_error.line;
}

/* What the imports call back. They pass on these results, and so never name an enum's value. */

EXPORT("pathKind") tdb_path_kind wasm_path_kind(bool exists, bool is_folder) {
    const tdb_path_kind kind = is_folder ? TDB_PATH_FOLDER : TDB_PATH_FILE;
    return exists ? kind : TDB_PATH_MISSING;
}

EXPORT("isOutput") bool wasm_is_output(tdb_stream stream_kind) {
    return stream_kind == TDB_OUTPUT;
}

EXPORT("visitEntry")
tdb_status wasm_visit_entry(tdb_entry_visitor visit, void *state, const char *name,
                            bool is_folder) {
    return visit(state, name, wasm_path_kind(true, is_folder));
}

EXPORT("visitChunk")
tdb_status wasm_visit_chunk(tdb_chunk_visitor visit, void *state, const char *bytes, size_t size) {
    return size == 0 ? TDB_OK : visit(state, bytes, size);
}

EXPORT("fail") tdb_status wasm_fail(tdb_error *error, const char *cause) {
    return TDB_FAIL(error, TDB_ERROR_IO, "%s", cause);
}
