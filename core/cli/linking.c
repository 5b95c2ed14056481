/* Folders of symbolic links, which are made and removed without touching what they lead to. */
#include "cli/native.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

tdb_status tdb_native_link(void *context, const char *target, const char *path, tdb_error *error) {
    (void)context;
    char copy[PATH_MAX];
    if (symlink(target, path) == 0) {
        return TDB_OK;
    }
    if (errno != ENOENT || !tdb_text_copy(tdb_text_of(path), copy, sizeof copy)) {
        return tdb_native_fail(error);
    }
    return tdb_native_make_parents(copy) && symlink(target, path) == 0 ? TDB_OK
                                                                       : tdb_native_fail(error);
}

static tdb_status remove_entries(DIR *folder, tdb_error *error) {
    for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        const bool is_real = !tdb_same(entry->d_name, ".") && !tdb_same(entry->d_name, "..");
        if (is_real && unlinkat(dirfd(folder), entry->d_name, 0) != 0) {
            return tdb_native_fail(error);
        }
    }
    return TDB_OK;
}

static tdb_status remove_folder(const char *path, tdb_error *error) {
    const int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0) {
        return errno == ENOENT ? TDB_OK : tdb_native_fail(error);
    }
    DIR *folder = fdopendir(descriptor);
    if (folder == NULL) {
        const tdb_status status = tdb_native_fail(error);
        close(descriptor);
        return status;
    }
    const tdb_status status = remove_entries(folder, error);
    closedir(folder);
    TDB_TRY(status);
    return rmdir(path) == 0 ? TDB_OK : tdb_native_fail(error);
}

/* Where the file system can exchange the two, a running program never finds the folder missing. */
tdb_status tdb_native_replace_folder(void *context, const char *path, const char *replacement,
                                     tdb_error *error) {
    (void)context;
    struct stat facts;
    const bool is_folder = lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
    if (replacement != NULL && is_folder &&
        renameat2(AT_FDCWD, replacement, AT_FDCWD, path, RENAME_EXCHANGE) == 0) {
        return remove_folder(replacement, error);
    }
    TDB_TRY(remove_folder(path, error));
    return replacement == NULL || rename(replacement, path) == 0 ? TDB_OK : tdb_native_fail(error);
}
