/* Starts a pipeline of programs, and reads what they print. */
#include "process/pipeline.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/native.h"
#include "process/clock.h"
#include "support/lines.h"

enum {
    OUTPUT,
    MESSAGES,
    STREAM_COUNT,
    NOT_STARTED = 127 << 8,
};

typedef struct {
    const tdb_pipeline *pipeline;
    pid_t pids[TDB_MAX_STAGES];
    size_t count;
    struct pollfd streams[STREAM_COUNT];
    tdb_buffer lines[STREAM_COUNT];
    tdb_ending ending;
} running;

void tdb_note_complaint(char *complaint, size_t capacity, tdb_text line) {
    line = tdb_text_trim(line);
    if (line.length > 0 && strcasestr(complaint, "error") == NULL) {
        tdb_text_copy(line, complaint, capacity);
    }
}

static pid_t start_stage(const char *const *arguments, int input, int output, int messages) {
    const pid_t parent = getpid();
    const pid_t pid = fork();
    if (pid != 0) {
        return pid;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(messages, STDERR_FILENO);
    if (getppid() == parent) {
        execvp(arguments[0], (char *const *)arguments);
        dprintf(STDERR_FILENO, "error: %s: %s\n", arguments[0], strerror(errno));
    }
    _exit(NOT_STARTED >> 8);
}

static bool start_all(running *run) {
    const tdb_pipeline *pipeline = run->pipeline;
    int messages[2] = {-1, -1};
    int input = memfd_create("input", MFD_CLOEXEC);
    bool started = input >= 0 && pipe2(messages, O_CLOEXEC) == 0 &&
                   tdb_native_write(input, pipeline->input.start, pipeline->input.length) &&
                   lseek(input, 0, SEEK_SET) == 0;
    while (started && run->count < TDB_MAX_STAGES && pipeline->stages[run->count] != NULL) {
        int ends[2] = {-1, -1};
        const pid_t pid = pipe2(ends, O_CLOEXEC) == 0 ? start_stage(pipeline->stages[run->count],
                                                                    input, ends[1], messages[1])
                                                      : -1;
        started = pid > 0;
        run->pids[run->count] = pid;
        run->count += started;
        close(input);
        close(ends[1]);
        input = ends[0];
    }
    close(messages[1]);
    run->streams[OUTPUT] = (struct pollfd){input, POLLIN, 0};
    run->streams[MESSAGES] = (struct pollfd){messages[0], POLLIN, 0};
    return started;
}

static void end_line(running *run, size_t stream, bool ended) {
    const tdb_text line = tdb_buffer_text(&run->lines[stream]);
    if (stream == MESSAGES) {
        tdb_note_complaint(run->ending.complaint, sizeof run->ending.complaint, line);
    } else if (run->pipeline->visit != NULL && (ended || line.length > 0)) {
        run->pipeline->visit(run->pipeline->state, line, ended);
    }
    tdb_buffer_truncate(&run->lines[stream], 0);
}

static void read_stream(running *run, size_t stream) {
    char chunk[65536];
    const ssize_t size = read(run->streams[stream].fd, chunk, sizeof chunk);
    tdb_buffer *line = &run->lines[stream];
    if (size <= 0) {
        close(run->streams[stream].fd);
        run->streams[stream].fd = -1;
    }
    if (line->size > 2 * TDB_MAX_LINE_BYTES) {
        memmove(line->bytes, line->bytes + line->size - TDB_MAX_LINE_BYTES, TDB_MAX_LINE_BYTES);
        tdb_buffer_truncate(line, TDB_MAX_LINE_BYTES);
    }
    for (ssize_t offset = 0; offset < size; offset++) {
        if (chunk[offset] == '\n') {
            end_line(run, stream, true);
        } else {
            tdb_buffer_add_letter(line, chunk[offset]);
        }
    }
}

static bool has_exited(pid_t pid) {
    siginfo_t found = {0};
    return waitid(P_PID, (id_t)pid, &found, WEXITED | WNOHANG | WNOWAIT) != 0 || found.si_pid != 0;
}

/* Something left in the background may hold the streams open, so silence after the exit ends it
 * too. False when time runs out. */
static bool read_to_end(running *run) {
    const double start = tdb_now();
    bool exited = false;
    while (run->streams[OUTPUT].fd >= 0 || run->streams[MESSAGES].fd >= 0) {
        if (run->pipeline->timeout_s > 0 && tdb_now() - start > run->pipeline->timeout_s) {
            return false;
        }
        const int ready = poll(run->streams, STREAM_COUNT, exited ? 0 : 200);
        if (ready == 0 && exited) {
            break;
        }
        exited = ready == 0 && has_exited(run->pids[run->count - 1]);
        for (size_t stream = 0; ready > 0 && stream < STREAM_COUNT; stream++) {
            if (run->streams[stream].revents != 0) {
                read_stream(run, stream);
            }
        }
    }
    return true;
}

/* The first stage that fails is to blame, unless it only lost its reader. */
static void reap(running *run, bool kill_first) {
    for (size_t stage = 0; stage < run->count; stage++) {
        int status = 0;
        if (kill_first) {
            kill(run->pids[stage], SIGKILL);
        }
        TEMP_FAILURE_RETRY(waitpid(run->pids[stage], &status, 0));
        const bool lost_reader =
            stage + 1 < run->count && WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE;
        if (run->ending.wait_status == 0 && !lost_reader) {
            run->ending.wait_status = status;
        }
    }
}

tdb_ending tdb_pipeline_run(const tdb_pipeline *pipeline) {
    running run = {.pipeline = pipeline};
    const bool started = start_all(&run);
    if (!started) {
        run.ending.wait_status = NOT_STARTED;
        snprintf(run.ending.complaint, sizeof run.ending.complaint, "%s", strerror(errno));
    }
    const bool finished = started && read_to_end(&run);
    for (size_t stream = 0; stream < STREAM_COUNT; stream++) {
        end_line(&run, stream, false);
        close(run.streams[stream].fd);
        tdb_buffer_free(&run.lines[stream]);
    }
    reap(&run, !finished);
    return run.ending;
}

static void keep_line(void *output, tdb_text line, bool ended) {
    (void)ended;
    tdb_buffer_add_text(output, line);
    tdb_buffer_add_letter(output, '\n');
}

bool tdb_capture_output(const char *const *arguments, tdb_buffer *output) {
    const tdb_pipeline pipeline = {
        {arguments}, .visit = keep_line, .state = output, .timeout_s = 60};
    return tdb_pipeline_run(&pipeline).wait_status == 0 && !output->failed;
}
