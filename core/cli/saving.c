/* Files that appear whole or not at all, alone or together. */
#include "cli/native.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <unistd.h>

#include "support/names.h"

/* These wait while a partial file exists, so that none is left behind. */
static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

/* The files that are written and not yet renamed. */
static _Thread_local struct {
    bool is_open;
    uint64_t tag; /* in each partial file's name */
    tdb_names targets;
    sigset_t earlier_mask;
} held;

bool tdb_native_make_parents(char *path) {
    bool is_there = true;
    for (char *slash = strchr(path + 1, '/'); is_there && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        is_there = access(path, F_OK) == 0 || mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
    }
    return is_there;
}

static tdb_status write_and_close(int descriptor, const void *bytes, size_t size, bool flush,
                                  tdb_error *error) {
    if (descriptor < 0) {
        return tdb_native_fail(error);
    }
    const bool written =
        tdb_native_write(descriptor, bytes, size) && (!flush || fsync(descriptor) == 0);
    const tdb_status status = written ? TDB_OK : tdb_native_fail(error);
    return close(descriptor) != 0 && written ? tdb_native_fail(error) : status;
}

static bool name_partial(const char *target, char partial[PATH_MAX]) {
    errno = ENAMETOOLONG;
    return snprintf(partial, PATH_MAX, "%s.%" PRIx64 ".partial", target, held.tag) < PATH_MAX;
}

static tdb_status check_not_ending(tdb_error *error) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t each = 0; each < TDB_COUNT(ending_signals); each++) {
        struct sigaction action;
        sigaction(ending_signals[each], NULL, &action);
        if (sigismember(&pending, ending_signals[each]) && action.sa_handler == SIG_DFL) {
            return TDB_FAIL(error, TDB_ERROR_IO, "a signal has stopped the command");
        }
    }
    return TDB_OK;
}

static tdb_status write_partial(const char *target, const struct stat *old, const void *bytes,
                                size_t size, tdb_error *error) {
    char partial[PATH_MAX];
    bool is_new = false;
    if (!name_partial(target, partial) || !tdb_native_make_parents(partial)) {
        return tdb_native_fail(error);
    }
    TDB_TRY(tdb_names_add_new(&held.targets, tdb_text_of(target), &is_new, error));
    const int descriptor =
        open(partial, O_WRONLY | O_CLOEXEC | (is_new ? O_CREAT | O_EXCL : O_TRUNC), 0666);
    if (descriptor >= 0 && old != NULL) {
        fchmod(descriptor, old->st_mode & 0777);
    }
    TDB_TRY(write_and_close(descriptor, bytes, size, true, error));
    return check_not_ending(error);
}

void tdb_native_hold_saves(void *context) {
    (void)context;
    sigset_t ending;
    sigemptyset(&ending);
    for (size_t each = 0; each < TDB_COUNT(ending_signals); each++) {
        sigaddset(&ending, ending_signals[each]);
    }
    pthread_sigmask(SIG_BLOCK, &ending, &held.earlier_mask);
    held.is_open = true;
    /* In a container each run has the same process id, and a killed one leaves its files. */
    held.tag = (uint64_t)getpid();
    (void)!getrandom(&held.tag, sizeof held.tag, GRND_NONBLOCK);
}

static const char *target_at(uint32_t number) {
    return tdb_names_at(&held.targets, number).start;
}

/* Two commands that update one file take turns here. Closing the result ends the turn. */
static int lock_folder_of(const char *path) {
    char copy[PATH_MAX];
    tdb_text_copy(tdb_text_of(path), copy, sizeof copy);
    const int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* A user may hold the lock, as flock(1) does around a command, so the wait has an end. */
    for (int tries = 0; tries < 100 && flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EAGAIN;
         tries++) {
        usleep(10000);
    }
    return folder;
}

static tdb_status rename_all(tdb_error *error) {
    char partial[PATH_MAX];
    for (uint32_t number = 0; number < held.targets.count; number++) {
        TDB_TRY(tdb_blame(tdb_native_check_unchanged(target_at(number), error), error,
                          target_at(number), 0));
    }
    for (uint32_t number = 0; number < held.targets.count; number++) {
        if (!name_partial(target_at(number), partial) || rename(partial, target_at(number)) != 0) {
            return tdb_blame(tdb_native_fail(error), error, target_at(number), 0);
        }
        tdb_native_forget_version(target_at(number));
    }
    return TDB_OK;
}

tdb_status tdb_native_release_saves(void *context, bool keeps, tdb_error *error) {
    (void)context;
    tdb_status status = TDB_OK;
    if (keeps && held.targets.count > 0) {
        const int folder = lock_folder_of(target_at(0));
        status = rename_all(error);
        close(folder);
    }
    for (uint32_t number = 0; (!keeps || status != TDB_OK) && number < held.targets.count;
         number++) {
        char partial[PATH_MAX];
        if (name_partial(target_at(number), partial)) {
            unlink(partial);
        }
    }
    tdb_names_free(&held.targets);
    held.is_open = false;
    pthread_sigmask(SIG_SETMASK, &held.earlier_mask, NULL);
    return status;
}

static tdb_status replace(const char *target, const struct stat *old, const void *bytes,
                          size_t size, tdb_error *error) {
    if (held.is_open) {
        return write_partial(target, old, bytes, size, error);
    }
    tdb_native_hold_saves(NULL);
    const tdb_status written = write_partial(target, old, bytes, size, error);
    const tdb_status renamed = tdb_native_release_saves(NULL, written == TDB_OK, error);
    return written != TDB_OK ? written : renamed;
}

tdb_status tdb_native_save(void *context, const char *path, const void *bytes, size_t size,
                           tdb_error *error) {
    (void)context;
    struct stat old;
    if (stat(path, &old) != 0) {
        return replace(path, NULL, bytes, size, error);
    }
    if (!S_ISREG(old.st_mode)) {
        /* A device or a pipe must be written to, never replaced. */
        return write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, size, false, error);
    }
    char target[PATH_MAX];
    return realpath(path, target) ? replace(target, &old, bytes, size, error)
                                  : tdb_native_fail(error);
}
