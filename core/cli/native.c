/* Fills the host table of the native programs. */
#include "cli/native.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/text.h"

static bool progress_is_shown;

static tdb_status print(void *context, tdb_stream stream, const char *bytes, size_t size,
                        tdb_error *error) {
    (void)context;
    return tdb_native_write(stream == TDB_OUTPUT ? STDOUT_FILENO : STDERR_FILENO, bytes, size)
               ? TDB_OK
               : tdb_native_fail(error);
}

static const char *environment(void *context, const char *name) {
    (void)context;
    return getenv(name);
}

static void progress(void *context, const char *text) {
    (void)context;
    if (progress_is_shown || text[0] != '\0') {
        fprintf(stderr, "\r\x1B[K%s", text);
    }
    progress_is_shown = text[0] != '\0';
}

static const char *find_share(void) {
    static char share[PATH_MAX];
    return tdb_native_find_in_prefix("share/tunedb", share, sizeof share) ? share : NULL;
}

static tdb_host make_host(void) {
    return (tdb_host){
        .share = find_share(),
        .inspect = tdb_native_inspect,
        .list = tdb_native_list,
        .map = tdb_native_map,
        .unmap = tdb_native_unmap,
        .stream = tdb_native_stream,
        .save = tdb_native_save,
        .print = print,
        .environment = environment,
        .run_git = tdb_native_run_git,
        .make_scratch_folder = tdb_native_make_scratch_folder,
        .serve = tdb_native_serve,
        .for_each = tdb_native_for_each,
        .resolve = tdb_native_resolve,
        .ask_library = tdb_native_ask_library,
        .run_worker = tdb_native_run_worker,
        .link = tdb_native_link,
        .replace_folder = tdb_native_replace_folder,
        .run_program = tdb_native_run_program,
        .hold_saves = tdb_native_hold_saves,
        .release_saves = tdb_native_release_saves,
    };
}

tdb_host tdb_native_open(void) {
    const char *no_colour = getenv("NO_COLOR");
    /* A file size limit then fails the write, which is reported and leaves no partial file. */
    signal(SIGXFSZ, SIG_IGN);
    tdb_host host = make_host();
    host.colour = isatty(STDOUT_FILENO) && (no_colour == NULL || no_colour[0] == '\0');
    host.progress = isatty(STDERR_FILENO) ? progress : NULL;
    host.record = tdb_native_record;
    return host;
}

tdb_host tdb_native_open_in(const char *library) {
    tdb_native_set_own_file(library);
    return make_host();
}

void tdb_native_close(void) {
    progress(NULL, "");
    tdb_native_remove_scratch_folders();
    tdb_native_forget_versions();
}
