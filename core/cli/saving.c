/* Files that appear whole or not at all. */
#include "cli/native.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

void tdb_native_make_parents(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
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

static tdb_status replace(const char *path, const struct stat *old, const void *bytes, size_t size,
                          tdb_error *error) {
    char partial[PATH_MAX];
    /* In a container each run has the same process id, and a killed one leaves its file. */
    uint64_t tag = (uint64_t)getpid();
    (void)!getrandom(&tag, sizeof tag, GRND_NONBLOCK);
    if ((size_t)snprintf(partial, sizeof partial, "%s.%" PRIx64 ".partial", path, tag) >=
        sizeof partial) {
        errno = ENAMETOOLONG;
        return tdb_native_fail(error);
    }
    tdb_native_make_parents(partial);
    const int descriptor = open(partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return tdb_native_fail(error);
    }
    if (old != NULL) {
        fchmod(descriptor, old->st_mode & 0777);
    }
    tdb_status status = write_and_close(descriptor, bytes, size, true, error);
    if (status == TDB_OK && rename(partial, path) != 0) {
        status = tdb_native_fail(error);
    }
    if (status != TDB_OK) {
        unlink(partial);
    }
    return status;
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
