/* The other programs that tunedb starts: git, in a scratch folder, and a browser. */
#include "cli/native.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/buffer.h"

/* Holds every scratch folder; empty until the first is wanted. */
static char scratch_root[PATH_MAX];
static unsigned scratch_count;

static void leave_signal_to_git(int number) {
    (void)number;
}

static tdb_status spawn_git(char *const *command, tdb_error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, "git", &actions, NULL, command, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        return TDB_FAIL(error, TDB_ERROR_IO, "git cannot be started; is it installed?");
    }
    /* Ctrl-C then ends git alone, and the scratch folder is removed as after any failure. */
    void (*const previous)(int) = signal(SIGINT, leave_signal_to_git);
    int outcome = 0;
    while (waitpid(child, &outcome, 0) < 0 && errno == EINTR) {
    }
    signal(SIGINT, previous);
    return outcome == 0 ? TDB_OK : TDB_FAIL(error, TDB_ERROR_IO, "git failed");
}

tdb_status tdb_native_run_git(void *context, const char *const *arguments, tdb_error *error) {
    (void)context;
    /* Inside a git hook these point at the user's own repository. */
    unsetenv("GIT_DIR");
    unsetenv("GIT_WORK_TREE");
    unsetenv("GIT_INDEX_FILE");
    tdb_buffer command = {0};
    tdb_native_make_command("git", arguments, &command);
    const tdb_status status =
        command.failed ? TDB_FAIL_MEMORY(error) : spawn_git(TDB_ITEMS(char *, command), error);
    tdb_buffer_free(&command);
    return status;
}

tdb_status tdb_native_make_scratch_folder(void *context, char *path, size_t capacity,
                                          tdb_error *error) {
    (void)context;
    if (scratch_root[0] == '\0') {
        const char *parent = getenv("TMPDIR");
        parent = parent && parent[0] != '\0' ? parent : "/tmp";
        snprintf(scratch_root, sizeof scratch_root, "%s/tunedb-XXXXXX", parent);
        if (mkdtemp(scratch_root) == NULL) {
            scratch_root[0] = '\0';
            return tdb_blame(tdb_native_fail(error), error, parent, 0);
        }
    }
    snprintf(path, capacity, "%s/%u", scratch_root, scratch_count++);
    return mkdir(path, 0700) == 0 ? TDB_OK : tdb_native_fail(error);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

void tdb_native_remove_scratch_folders(void) {
    if (scratch_root[0] != '\0') {
        nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
        scratch_root[0] = '\0';
    }
}

void tdb_native_open_browser(const char *url) {
    const char *browser = getenv("BROWSER");
    const char *const command[] = {browser && browser[0] != '\0' ? browser : "xdg-open", url, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null", O_RDWR, 0);
    }
    /* In its own session, so that stopping the server leaves the browser alone. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    pid_t child = 0;
    posix_spawnp(&child, command[0], &actions, &attributes, (char *const *)command, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
}
