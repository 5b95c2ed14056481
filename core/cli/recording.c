/* Runs the user's program for `tunedb record`. Its output, signals and exit status pass through. */
#include "cli/native.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/tapping.h"

enum {
    OUTPUT,
    MESSAGES,
    SINK, /* a named pipe, in which the lines of many processes stay whole */
    TAP_COUNT,
};

static const int passed_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};

typedef struct {
    const tdb_recording *recording;
    tdb_tap taps[TAP_COUNT];
    tdb_tap_log log;
    int signals;
    sigset_t earlier_mask;
    pid_t child; /* 0 once it has ended */
    int outcome;
    bool gives_up; /* on processes that outlive the program */
} recorder;

/* Holding the pipe open for writing too keeps it from ending between two writers. */
static tdb_status open_sink(recorder *state, char *path, tdb_error *error) {
    TDB_TRY(tdb_native_make_scratch_folder(NULL, path, PATH_MAX - NAME_MAX, error));
    snprintf(path + strlen(path), NAME_MAX, "/log");
    if (mkfifo(path, 0600) != 0 ||
        (state->taps[SINK].from = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC)) < 0) {
        return tdb_blame(tdb_native_fail(error), error, path, 0);
    }
    for (const char *const *ending = state->recording->sink_endings; *ending != NULL; ending++) {
        char alias[PATH_MAX + NAME_MAX];
        snprintf(alias, sizeof alias, "%s%s", path, *ending);
        TDB_TRY(tdb_blame(tdb_native_link(NULL, path, alias, error), error, alias, 0));
    }
    return TDB_OK;
}

static void set_variables(const tdb_recording *recording, const char *sink) {
    for (const tdb_variable *each = recording->variables; each->name != NULL; each++) {
        const char *value = each->names_sink ? sink : each->value;
        if (value != NULL) {
            setenv(each->name, value, 1);
        } else {
            unsetenv(each->name);
        }
    }
}

static tdb_status catch_signals(recorder *state, tdb_error *error) {
    sigset_t caught;
    sigemptyset(&caught);
    sigaddset(&caught, SIGCHLD);
    sigaddset(&caught, SIGPIPE);
    for (size_t each = 0; each < TDB_COUNT(passed_signals); each++) {
        sigaddset(&caught, passed_signals[each]);
    }
    /* Where it is ignored, no end of a child is told. */
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &caught, &state->earlier_mask);
    state->signals = signalfd(-1, &caught, SFD_CLOEXEC);
    return state->signals >= 0 ? TDB_OK : tdb_native_fail(error);
}

static int spawn(recorder *state, const posix_spawn_file_actions_t *actions) {
    char *const *command = (char *const *)state->recording->command;
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &state->earlier_mask);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const int failure =
        posix_spawnp(&state->child, command[0], actions, &attributes, command, environ);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

static tdb_status start(recorder *state, tdb_error *error) {
    int ends[SINK][2];
    if (pipe2(ends[OUTPUT], O_CLOEXEC) != 0 || pipe2(ends[MESSAGES], O_CLOEXEC) != 0) {
        return tdb_native_fail(error);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int tap = OUTPUT; tap < SINK; tap++) {
        state->taps[tap].from = ends[tap][0];
        posix_spawn_file_actions_adddup2(&actions, ends[tap][1], state->taps[tap].to);
    }
    const int failure = spawn(state, &actions);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[OUTPUT][1]);
    close(ends[MESSAGES][1]);
    errno = failure;
    return failure == 0 ? TDB_OK
                        : tdb_blame(tdb_native_fail(error), error, state->recording->command[0], 0);
}

/* What a terminal's keys send has reached the program already. */
static void take_signal(recorder *state) {
    struct signalfd_siginfo told;
    if (read(state->signals, &told, sizeof told) != sizeof told || told.ssi_signo == SIGPIPE) {
        return;
    }
    if (told.ssi_signo == SIGCHLD) {
        const bool has_ended =
            state->child != 0 && waitpid(state->child, &state->outcome, WNOHANG) > 0;
        state->child = has_ended ? 0 : state->child;
    } else if (state->child == 0) {
        state->gives_up = true;
    } else if (told.ssi_code != SI_KERNEL || told.ssi_signo == SIGHUP) {
        kill(state->child, (int)told.ssi_signo);
    }
}

static bool is_running(const recorder *state) {
    const bool has_writers = state->taps[OUTPUT].from >= 0 || state->taps[MESSAGES].from >= 0;
    return state->child != 0 || (has_writers && !state->gives_up);
}

static void follow(recorder *state) {
    while (is_running(state)) {
        struct pollfd watched[TAP_COUNT + 1] = {[TAP_COUNT] = {state->signals, POLLIN, 0}};
        for (int tap = 0; tap < TAP_COUNT; tap++) {
            watched[tap] = (struct pollfd){state->taps[tap].from, POLLIN, 0};
        }
        poll(watched, TDB_COUNT(watched), -1);
        for (int tap = 0; tap < TAP_COUNT; tap++) {
            if (watched[tap].revents != 0) {
                tdb_tap_pump(&state->taps[tap], &state->log);
            }
        }
        if (watched[TAP_COUNT].revents != 0) {
            take_signal(state);
        }
    }
    /* One read takes all that a pipe holds. */
    tdb_tap_pump(&state->taps[SINK], &state->log);
}

/* An earlier log stays until the program has started. */
static tdb_status record(recorder *state, tdb_error *error) {
    const char *path = state->recording->log;
    char sink[PATH_MAX];
    const bool is_new = access(path, F_OK) != 0;
    errno = ENAMETOOLONG;
    if (!tdb_text_copy(tdb_text_of(path), sink, sizeof sink) || !tdb_native_make_parents(sink) ||
        (state->log.descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666)) < 0) {
        return tdb_blame(tdb_native_fail(error), error, path, 0);
    }
    TDB_TRY(open_sink(state, sink, error));
    set_variables(state->recording, sink);
    TDB_TRY(catch_signals(state, error));
    const tdb_status status = start(state, error);
    if (status != TDB_OK && is_new) {
        unlink(path);
    }
    TDB_TRY(status);
    (void)!ftruncate(state->log.descriptor, 0);
    follow(state);
    return TDB_OK;
}

/* The signals stay blocked, as a late one must not replace the program's exit status. */
tdb_status tdb_native_record(void *context, tdb_recording *recording, tdb_error *error) {
    (void)context;
    recorder state = {
        recording,
        {{.from = -1, .to = STDOUT_FILENO}, {.from = -1, .to = STDERR_FILENO}, {-1, .to = -1}},
        {.descriptor = -1, .hidden_start = recording->hidden_start},
        .signals = -1,
    };
    const tdb_status status = record(&state, error);
    for (int tap = 0; tap < TAP_COUNT; tap++) {
        tdb_tap_close(&state.taps[tap], &state.log);
    }
    close(state.signals);
    const bool is_closed = close(state.log.descriptor) == 0;
    TDB_TRY(status);
    recording->call_count = state.log.call_count;
    recording->exit_status =
        WIFSIGNALED(state.outcome) ? 128 + WTERMSIG(state.outcome) : WEXITSTATUS(state.outcome);
    errno = state.log.failure != 0 ? state.log.failure : errno;
    return is_closed && state.log.failure == 0
               ? TDB_OK
               : tdb_blame(tdb_native_fail(error), error, recording->log, 0);
}
