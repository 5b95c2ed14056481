/* Writing to a descriptor, and turning errno into an error. */
#include "cli/native.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/text.h"

static const char *own_file = "/proc/self/exe";

tdb_status tdb_native_fail(tdb_error *error) {
    const char *cause = errno == EISDIR ? "it is a folder" : strerror(errno);
    return TDB_FAIL(error, TDB_ERROR_IO, "%c%s", tdb_lower(cause[0]), cause + 1);
}

bool tdb_native_write(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

void tdb_native_set_own_file(const char *path) {
    own_file = path;
}

bool tdb_native_find_in_prefix(const char *name, char *path, size_t capacity) {
    char program[PATH_MAX];
    return realpath(own_file, program) != NULL &&
           (size_t)snprintf(path, capacity, "%s/%s", dirname(dirname(program)), name) < capacity;
}

void tdb_native_make_command(const char *program, const char *const *arguments,
                             tdb_buffer *command) {
    size_t count = 0;
    while (arguments[count] != NULL) {
        count++;
    }
    tdb_buffer_add(command, &program, sizeof program);
    tdb_buffer_add(command, arguments, (count + 1) * sizeof *arguments);
}
