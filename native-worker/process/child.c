/* Forks a child, and exchanges messages with it. */
#include "process/child.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/native.h"
#include "process/clock.h"
#include "process/signals.h"
#include "support/text.h"

/* The results file's lock must end with the supervisor, and so must other children's channels. */
static void close_inherited(int kept) {
    DIR *folder = opendir("/proc/self/fd");
    for (const struct dirent *entry = NULL; folder != NULL && (entry = readdir(folder)) != NULL;) {
        const int descriptor = (int)strtol(entry->d_name, NULL, 10);
        if (descriptor > STDERR_FILENO && descriptor != kept && descriptor != dirfd(folder)) {
            close(descriptor);
        }
    }
    if (folder != NULL) {
        closedir(folder);
    }
}

static void become_child(pid_t parent, int channel) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(1);
    }
    for (size_t position = 0; position < TDB_STOP_SIGNAL_COUNT; position++) {
        signal(tdb_stop_signals[position], SIG_DFL);
    }
    signal(SIGCONT, SIG_DFL);
    signal(SIGTTOU, SIG_IGN);
    signal(SIGPIPE, SIG_DFL);
    /* A night of faults must not fill the disk. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    close_inherited(channel);
}

tdb_status tdb_child_start(tdb_child *child, tdb_child_main run, const void *state,
                           tdb_error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return tdb_blame(tdb_native_fail(error), error, "a channel to a child process", 0);
    }
    const pid_t parent = getpid();
    const pid_t pid = fork();
    if (pid == 0) {
        become_child(parent, ends[1]);
        run(state, ends[1]);
        /* As any other end does, this takes the descendants along. */
        raise(SIGTERM);
        _exit(0);
    }
    const tdb_status status = pid < 0 ? tdb_native_fail(error) : TDB_OK;
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return tdb_blame(status, error, "a child process", 0);
    }
    *child = (tdb_child){pid, ends[0]};
    return TDB_OK;
}

/* Leaves the child unreaped, so that its number still names its process group. */
static void await_exit(pid_t pid, double timeout_s) {
    const double start = tdb_now();
    siginfo_t found = {0};
    while (waitid(P_PID, (id_t)pid, &found, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           found.si_pid == 0 && tdb_now() - start < timeout_s) {
        tdb_pause(0.0002 + (tdb_now() - start) / 20);
    }
}

void tdb_child_dismiss(const tdb_child *child) {
    if (child->pid != 0) {
        kill(child->pid, SIGTERM);
    }
}

int tdb_child_stop(tdb_child *child) {
    int status = SIGKILL;
    if (child->pid == 0) {
        return status;
    }
    tdb_child_dismiss(child);
    await_exit(child->pid, 2);
    kill(-child->pid, SIGKILL);
    await_exit(child->pid, 10);
    waitpid(child->pid, &status, WNOHANG);
    close(child->channel);
    *child = (tdb_child){0};
    return status;
}

bool tdb_child_ask(tdb_child_main run, const void *state, double timeout_s, void *message,
                   size_t size) {
    tdb_child child = {0};
    if (tdb_child_start(&child, run, state, NULL) != TDB_OK) {
        return false;
    }
    const bool answered =
        poll(&(struct pollfd){child.channel, POLLIN, 0}, 1, (int)(timeout_s * 1000)) > 0 &&
        tdb_channel_receive(child.channel, message, size);
    tdb_child_stop(&child);
    return answered;
}

static char children_file[64];

/* False when there are none, or when the kernel does not list them. */
static bool kill_children(void) {
    char list[4096];
    const int descriptor = open(children_file, O_RDONLY);
    const ssize_t length = descriptor >= 0 ? read(descriptor, list, sizeof list) : 0;
    close(descriptor);
    pid_t pid = 0;
    for (ssize_t offset = 0; offset < length; offset++) {
        if (tdb_is_digit(list[offset])) {
            pid = pid * 10 + (list[offset] - '0');
        } else if (pid > 0) {
            kill(pid, SIGKILL);
            pid = 0;
        }
    }
    return length > 0;
}

/* Orphans fall to this process, even those that left its group, so each pass gets one generation.
 */
static void end_with_descendants(int number) {
    (void)number;
    while (kill_children()) {
        wait(NULL);
    }
    kill(0, SIGKILL);
}

void tdb_child_guard_descendants(void) {
    snprintf(children_file, sizeof children_file, "/proc/self/task/%ld/children", (long)getpid());
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (size_t position = 0; position < TDB_STOP_SIGNAL_COUNT; position++) {
        sigaction(tdb_stop_signals[position],
                  &(struct sigaction){.sa_handler = end_with_descendants}, NULL);
    }
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

bool tdb_channel_send(int channel, const void *message, size_t size) {
    return TEMP_FAILURE_RETRY(send(channel, message, size, MSG_NOSIGNAL)) == (ssize_t)size;
}

bool tdb_channel_receive(int channel, void *message, size_t size) {
    return TEMP_FAILURE_RETRY(recv(channel, message, size, 0)) == (ssize_t)size;
}

void tdb_describe_ending(int wait_status, char *text, size_t capacity) {
    if (WIFSIGNALED(wait_status)) {
        snprintf(text, capacity, "%s", strsignal(WTERMSIG(wait_status)));
        text[0] = tdb_lower(text[0]);
    } else {
        snprintf(text, capacity, "exit status %d", WEXITSTATUS(wait_status));
    }
}

bool tdb_was_interrupted(int wait_status) {
    /* A shell passes on a signal as 128 and its number. */
    const int number =
        WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : WEXITSTATUS(wait_status) - 128;
    return number == SIGINT || number == SIGTERM || number == SIGHUP || number == SIGKILL;
}
