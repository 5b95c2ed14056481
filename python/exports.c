/* The commands as a shared library for Python. tunedb/_library.py is the other side. */
#include <signal.h>
#include <stdlib.h>

#include "cli/native.h"
#include "commands/invocation.h"
#include "commands/opening.h"

/* Its invocation is never run, and only keeps the sources open. */
typedef struct {
    tdb_host host;
    tdb_invocation run;
    tdb_error error;
    const tdb_db *db;
} database;

/* What one call has left. Python reads the members before `error`. */
typedef struct {
    int exit_status;
    const char *output, *messages;
    const char *error_kind, *error_reason, *error_file;
    uint64_t error_line;
    database *opened;
    tdb_error error;
    const char *input;
    tdb_buffer printed[TDB_MESSAGES + 1];
    size_t last_message; /* where it starts */
} reply;

static tdb_host native;

static tdb_status print(void *context, tdb_stream stream, const char *bytes, size_t size,
                        tdb_error *error) {
    reply *result = context;
    if (result == NULL) {
        return TDB_OK;
    }
    result->last_message = result->printed[TDB_MESSAGES].size;
    tdb_buffer_add(&result->printed[stream], bytes, size);
    return tdb_buffer_status(&result->printed[stream], error);
}

static tdb_status stream(void *context, const char *path, tdb_chunk_visitor visit, void *state,
                         tdb_error *error) {
    const reply *result = context;
    return tdb_same(path, "-") && result->input != NULL
               ? visit(state, result->input, strlen(result->input))
               : tdb_native_stream(NULL, path, visit, state, error);
}

static tdb_host make_host(reply *result) {
    tdb_host host = native;
    host.context = result;
    host.print = print;
    host.stream = stream;
    return host;
}

static reply *finish(reply *result) {
    tdb_native_close();
    /* The last message of a failure is its error, which Python raises. */
    if (result->error.status != TDB_OK) {
        tdb_buffer_truncate(&result->printed[TDB_MESSAGES], result->last_message);
    }
    result->output = tdb_buffer_string(&result->printed[TDB_OUTPUT]);
    result->messages = tdb_buffer_string(&result->printed[TDB_MESSAGES]);
    result->error_kind =
        result->error.status != TDB_OK ? tdb_status_name(result->error.status) : NULL;
    result->error_reason = result->error.message;
    result->error_file = result->error.file;
    result->error_line = result->error.line;
    /* The signal that stopped the worker was meant for Python too. */
    const int stop_signal = tdb_native_take_stop_signal();
    if (stop_signal != 0) {
        raise(stop_signal);
    }
    return result;
}

/* Call it once, before the others, with this library's own path. */
void tunedb_start(const char *library) {
    static tdb_path own;
    tdb_text_copy(tdb_text_of(library), own.text, sizeof own.text);
    native = tdb_native_open_in(own.text);
}

/* `opened` and `input`, which stands for standard input, may be NULL. NULL when memory runs out. */
reply *tunedb_run(const database *opened, const char *const *arguments, size_t count,
                  const char *input) {
    reply *result = calloc(1, sizeof *result);
    if (result == NULL) {
        return NULL;
    }
    result->input = input;
    const tdb_host host = make_host(result);
    result->exit_status =
        tdb_run(&host, opened != NULL ? opened->db : NULL, arguments, count, &result->error);
    return finish(result);
}

void tunedb_close(database *opened) {
    opened->host.context = NULL;
    tdb_conclude(&opened->run, TDB_OK);
    free(opened);
}

reply *tunedb_open(const char **paths, size_t count) {
    reply *result = calloc(1, sizeof *result);
    database *opened = calloc(1, sizeof *opened);
    if (result == NULL || opened == NULL) {
        free(result);
        free(opened);
        return NULL;
    }
    opened->host = make_host(result);
    opened->run = (tdb_invocation){&opened->host, .error = &opened->error,
                                   .operands = {paths, count}, .sources.keeps_going = true};
    if (tdb_open_sources(&opened->run, true, &opened->db) == TDB_OK) {
        result->opened = opened;
    } else {
        result->error = opened->error;
        result->last_message = result->printed[TDB_MESSAGES].size;
        tunedb_close(opened);
    }
    return finish(result);
}

void tunedb_release(reply *result) {
    tdb_buffer_free(&result->printed[TDB_OUTPUT]);
    tdb_buffer_free(&result->printed[TDB_MESSAGES]);
    free(result);
}
