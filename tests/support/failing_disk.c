/* Preloaded, makes a write to a .partial file stop halfway, once DISK_GOOD_WRITES have passed.
 * DISK_FAULT says what happens then: kill, interrupt, terminate, or a command for the shell, after
 * which the write goes on. With read-only no folder can be made, and otherwise the disk is full. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool has_fault(const char *name) {
    const char *fault = getenv("DISK_FAULT");
    return fault != NULL && strcmp(fault, name) == 0;
}

static bool is_due(int descriptor) {
    static long count;
    const char *good = getenv("DISK_GOOD_WRITES");
    char link[64];
    char path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return readlink(link, path, sizeof path - 1) >= 0 && strstr(path, ".partial") != NULL &&
           count++ == (good != NULL ? strtol(good, NULL, 10) : 0);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved
ssize_t write(int descriptor, const void *bytes, size_t size) {
    const bool fails = is_due(descriptor);
    const ssize_t written = syscall(SYS_write, descriptor, bytes, fails ? size / 2 : size);
    const char *fault = getenv("DISK_FAULT");
    if (!fails) {
        return written;
    }
    if (fault == NULL) {
        errno = ENOSPC;
        return -1;
    }
    if (has_fault("kill") || has_fault("interrupt") || has_fault("terminate")) {
        kill(getpid(), has_fault("kill") ? SIGKILL : (has_fault("interrupt") ? SIGINT : SIGTERM));
        return written;
    }
    unsetenv("LD_PRELOAD");
    // NOLINTNEXTLINE(cert-env33-c): the test gives the command
    return system(fault) == 0 ? written : -1;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): as above
int mkdir(const char *path, mode_t mode) {
    if (has_fault("read-only")) {
        errno = EROFS;
        return -1;
    }
    return mkdirat(AT_FDCWD, path, mode);
}
