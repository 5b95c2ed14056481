/* Runs tunedb-ask, the helper in which an installed library is loaded, and the user's Python. */
#include "cli/native.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/buffer.h"

/* Files in memory take the place of pipes, so neither side ever waits for the other. */
enum {
    STREAM_COUNT = STDERR_FILENO + 1
};

/* Python tells the cause of a failure last. */
static tdb_status fail_as_helper(int messages, int outcome, bool wants_end, tdb_error *error) {
    char bytes[sizeof error->message];
    const off_t excess = lseek(messages, 0, SEEK_END) - (off_t)sizeof bytes + 1;
    const ssize_t size = pread(messages, bytes, sizeof bytes, wants_end && excess > 0 ? excess : 0);
    for (ssize_t offset = 0; offset < size; offset++) {
        if (tdb_is_blank(bytes[offset])) {
            bytes[offset] = ' ';
        }
    }
    tdb_text text = tdb_text_trim((tdb_text){bytes, size > 0 ? (size_t)size : 0});
    if (tdb_text_starts_with(text, "tunedb: error: ")) {
        text = tdb_text_from(text, strlen("tunedb: error: "));
    }
    if (WIFSIGNALED(outcome)) {
        return TDB_FAIL(error, TDB_ERROR_IO, "the library %s while it was loaded (%s). %.*s",
                        WTERMSIG(outcome) == SIGALRM ? "hung" : "crashed",
                        strsignal(WTERMSIG(outcome)), (int)text.length, text.start);
    }
    return TDB_FAIL(error, TDB_ERROR_IO, "%.*s", (int)text.length, text.start);
}

static tdb_status run_helper(char *const *command, bool is_users, const int *streams,
                             tdb_error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
    pid_t child = 0;
    errno = posix_spawnp(&child, command[0], &actions, NULL, command, environ);
    const tdb_status status = errno != 0 ? tdb_native_fail(error) : TDB_OK;
    posix_spawn_file_actions_destroy(&actions);
    TDB_TRY(tdb_blame(status, error, command[0], 0));
    int outcome = 0;
    while (waitpid(child, &outcome, 0) < 0 && errno == EINTR) {
    }
    return outcome == 0 ? TDB_OK : fail_as_helper(streams[STDERR_FILENO], outcome, is_users, error);
}

static tdb_status push_replies(int replies, tdb_chunk_visitor visit, void *state,
                               tdb_error *error) {
    char chunk[1 << 16];
    ssize_t size = 0;
    for (off_t offset = 0; (size = pread(replies, chunk, sizeof chunk, offset)) > 0;
         offset += size) {
        TDB_TRY(visit(state, chunk, (size_t)size));
    }
    return size == 0 ? TDB_OK : tdb_native_fail(error);
}

static tdb_status prepare_streams(int *streams, const char *questions, size_t size,
                                  tdb_error *error) {
    bool is_ready = true;
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        streams[stream] = memfd_create("tunedb", MFD_CLOEXEC);
        is_ready &= streams[stream] >= 0;
    }
    return is_ready && tdb_native_write(streams[STDIN_FILENO], questions, size) &&
                   lseek(streams[STDIN_FILENO], 0, SEEK_SET) == 0
               ? TDB_OK
               : tdb_native_fail(error);
}

static tdb_status converse(const char *program, bool is_users, const char *const *arguments,
                           tdb_text input, tdb_chunk_visitor visit, void *state, tdb_error *error) {
    tdb_buffer command = {0};
    tdb_native_make_command(program, arguments, &command);
    int streams[STREAM_COUNT];
    tdb_status status = prepare_streams(streams, input.start, input.length, error);
    status = status == TDB_OK ? tdb_buffer_status(&command, error) : status;
    if (status == TDB_OK) {
        status = run_helper(TDB_ITEMS(char *, command), is_users, streams, error);
    }
    status = status == TDB_OK ? push_replies(streams[STDOUT_FILENO], visit, state, error) : status;
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        close(streams[stream]);
    }
    tdb_buffer_free(&command);
    return status;
}

tdb_status tdb_native_run_program(void *context, const char *const *arguments,
                                  tdb_chunk_visitor visit, void *state, tdb_error *error) {
    (void)context;
    return converse(arguments[0], true, arguments + 1, tdb_text_of(""), visit, state, error);
}

tdb_status tdb_native_ask_library(void *context, const char *const *arguments,
                                  const char *questions, size_t size, tdb_chunk_visitor visit,
                                  void *state, tdb_error *error) {
    (void)context;
    char helper[PATH_MAX];
    if (!tdb_native_find_in_prefix("libexec/tunedb/tunedb-ask", helper, sizeof helper)) {
        return TDB_FAIL(error, TDB_ERROR_IO, "tunedb cannot tell where it is installed");
    }
    return converse(helper, false, arguments, (tdb_text){questions, size}, visit, state, error);
}
