/* Calls the host, and blames its failures on their paths. */
#include "support/host.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "support/escape.h"

void tdb_host_tell(const tdb_host *host, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    tdb_buffer line = {0};
    tdb_escape_terminal(&line, tdb_text_of(text));
    tdb_buffer_add_letter(&line, '\n');
    const tdb_text shown =
        line.failed ? tdb_text_of("tunedb: error: out of memory\n") : tdb_buffer_text(&line);
    tdb_host_end_progress(host);
    host->print(host->context, TDB_MESSAGES, shown.start, shown.length, NULL);
    tdb_buffer_free(&line);
}

void tdb_host_report(const tdb_host *host, const char *kind, const tdb_error *error) {
    if (error->file[0] == '\0') {
        tdb_host_tell(host, "tunedb: %s: %s", kind, error->message);
    } else if (error->line == 0) {
        tdb_host_tell(host, "tunedb: %s: %s: %s", kind, error->file, error->message);
    } else {
        tdb_host_tell(host, "tunedb: %s: %s:%" PRIu64 ": %s", kind, error->file, error->line,
                      error->message);
    }
}

void tdb_host_progress(const tdb_host *host, const char *format, ...) {
    if (host->progress == NULL) {
        return;
    }
    char text[80];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    tdb_buffer line = {0};
    tdb_escape_terminal(&line, tdb_text_of(text));
    host->progress(host->context, tdb_buffer_string(&line));
    tdb_buffer_free(&line);
}

void tdb_host_end_progress(const tdb_host *host) {
    if (host->progress != NULL) {
        host->progress(host->context, "");
    }
}

void tdb_host_for_each(const tdb_host *host, size_t count, tdb_number_visitor run,
                       tdb_number_visitor tell, void *state) {
    if (host->for_each != NULL) {
        host->for_each(host->context, count, run, tell, state);
        return;
    }
    for (size_t done = 0; done < count; done++) {
        run(state, done);
        tell(state, done + 1);
    }
}

static tdb_status print_output(const tdb_host *host, const tdb_buffer *text, tdb_error *error) {
    tdb_host_end_progress(host);
    const tdb_status status =
        host->print(host->context, TDB_OUTPUT, tdb_buffer_string(text), text->size, error);
    return tdb_blame(status, error, "standard output", 0);
}

tdb_status tdb_host_flush(const tdb_host *host, tdb_buffer *text, tdb_error *error) {
    TDB_TRY(tdb_buffer_status(text, error));
    const tdb_status status = print_output(host, text, error);
    tdb_buffer_truncate(text, 0);
    return status;
}

const char *tdb_host_resolve(const tdb_host *host, const char *path, tdb_path *storage) {
    tdb_error unwanted;
    const bool is_resolved =
        host->resolve != NULL && host->resolve(host->context, path, storage->text,
                                               sizeof storage->text, &unwanted) == TDB_OK;
    return is_resolved ? storage->text : path;
}

tdb_status tdb_host_map(const tdb_host *host, const char *path, tdb_text *contents,
                        tdb_error *error) {
    const void *bytes = NULL;
    const tdb_status status = host->map(host->context, path, &bytes, &contents->length, error);
    contents->start = bytes;
    return tdb_blame(status, error, path, 0);
}

void tdb_host_unmap(const tdb_host *host, tdb_text contents) {
    host->unmap(host->context, contents.start, contents.length);
}

tdb_status tdb_host_save(const tdb_host *host, const char *path, const tdb_buffer *contents,
                         tdb_error *error) {
    TDB_TRY(tdb_buffer_status(contents, error));
    if (tdb_is_standard_output(path)) {
        return print_output(host, contents, error);
    }
    const tdb_status status =
        host->save(host->context, path, tdb_buffer_string(contents), contents->size, error);
    return tdb_blame(status, error, path, 0);
}

void tdb_host_hold_saves(const tdb_host *host) {
    if (host->hold_saves != NULL) {
        host->hold_saves(host->context);
    }
}

tdb_status tdb_host_release_saves(const tdb_host *host, tdb_status status, tdb_error *error) {
    if (host->release_saves == NULL) {
        return status;
    }
    const tdb_status released = host->release_saves(host->context, status == TDB_OK, error);
    if (status == TDB_ERROR_IO) {
        const size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length, ". No file was changed");
    }
    return status != TDB_OK ? status : released;
}
