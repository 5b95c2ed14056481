/* Runs tunedb-worker for `tunedb tune`, and passes on the signals that stop it. */
#include "cli/native.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/* The worker's exit status when some problem got no result, which its summary then tells. */
enum {
    SOME_UNANSWERED = 1
};

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t worker;
static volatile sig_atomic_t stop_signal;

static void pass_on(int number) {
    stop_signal = number;
    if (worker > 0) {
        kill(worker, number);
    }
}

/* A signal that is ignored, as under nohup, stays so. */
static void catch_stop_signals(struct sigaction *previous) {
    const struct sigaction passing = {.sa_handler = pass_on, .sa_flags = SA_RESTART};
    for (size_t position = 0; position < TDB_COUNT(stop_signals); position++) {
        sigaction(stop_signals[position], NULL, &previous[position]);
        if (previous[position].sa_handler != SIG_IGN) {
            sigaction(stop_signals[position], &passing, NULL);
        }
    }
}

static tdb_status start(char *const *command, int output, tdb_error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t child = 0;
    errno = posix_spawn(&child, command[0], &actions, NULL, command, environ);
    const tdb_status status = errno != 0 ? tdb_native_fail(error) : TDB_OK;
    posix_spawn_file_actions_destroy(&actions);
    worker = status == TDB_OK ? child : 0;
    return tdb_blame(status, error, command[0], 0);
}

static tdb_status follow(int output, tdb_chunk_visitor visit, void *state, tdb_error *error) {
    tdb_status status = TDB_OK;
    char chunk[1 << 16];
    for (ssize_t size = 0; (size = read(output, chunk, sizeof chunk)) > 0;) {
        status = status == TDB_OK ? visit(state, chunk, (size_t)size) : status;
    }
    int outcome = 0;
    waitpid(worker, &outcome, 0);
    worker = 0;
    if (stop_signal != 0 || (WIFEXITED(outcome) && WEXITSTATUS(outcome) <= SOME_UNANSWERED)) {
        return status;
    }
    return TDB_FAIL(error, TDB_ERROR_IO, "the worker %s. Any rows that it wrote are kept",
                    WIFSIGNALED(outcome) ? "was killed" : "failed");
}

static tdb_status run(char *const *command, tdb_chunk_visitor visit, void *state,
                      tdb_error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return tdb_native_fail(error);
    }
    tdb_status status = start(command, ends[1], error);
    close(ends[1]);
    status = status == TDB_OK ? follow(ends[0], visit, state, error) : status;
    close(ends[0]);
    return status;
}

tdb_status tdb_native_run_worker(void *context, const char *const *arguments,
                                 tdb_chunk_visitor visit, void *state, bool *was_stopped,
                                 tdb_error *error) {
    (void)context;
    char program[PATH_MAX];
    if (!tdb_native_find_in_prefix("bin/tunedb-worker", program, sizeof program)) {
        return TDB_FAIL(error, TDB_ERROR_IO, "tunedb cannot tell where it is installed");
    }
    tdb_buffer command = {0};
    tdb_native_make_command(program, arguments, &command);
    struct sigaction previous[TDB_COUNT(stop_signals)];
    stop_signal = 0;
    catch_stop_signals(previous);
    const tdb_status status = command.failed ? TDB_FAIL_MEMORY(error)
                                             : run(TDB_ITEMS(char *, command), visit, state, error);
    for (size_t position = 0; position < TDB_COUNT(stop_signals); position++) {
        sigaction(stop_signals[position], &previous[position], NULL);
    }
    *was_stopped = stop_signal != 0;
    tdb_buffer_free(&command);
    return status;
}

int tdb_native_take_stop_signal(void) {
    const int number = stop_signal;
    stop_signal = 0;
    return number;
}
