/* Preloaded, makes a write to a .partial file stop halfway: with DISK_FAULT=kill the process is
 * killed, and otherwise the disk is full. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved
ssize_t write(int descriptor, const void *bytes, size_t size) {
    char link[64];
    char path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    if (readlink(link, path, sizeof path - 1) < 0 || strstr(path, ".partial") == NULL) {
        return syscall(SYS_write, descriptor, bytes, size);
    }
    syscall(SYS_write, descriptor, bytes, size / 2);
    const char *fault = getenv("DISK_FAULT");
    if (fault != NULL && strcmp(fault, "kill") == 0) {
        raise(SIGKILL);
    }
    errno = ENOSPC;
    return -1;
}
