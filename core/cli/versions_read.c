/* Remembers which version of each file was read, so that an update undoes nobody else's. */
#include "cli/native.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

#include "support/hash.h"
#include "support/names.h"

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static tdb_names paths;     /* without links */
static tdb_buffer versions; /* a uint64_t for each; 0 once it is forgotten */

static uint64_t version_of(const struct stat *facts) {
    const int64_t marks[] = {(int64_t)facts->st_ino, facts->st_size, facts->st_mtim.tv_sec,
                             facts->st_mtim.tv_nsec};
    return tdb_hash(marks, sizeof marks);
}

/* Call it in turn. NULL for a file that was never read. */
static uint64_t *find_version(const char *path) {
    const uint32_t number = tdb_names_find(&paths, tdb_text_of(path));
    return number < TDB_ITEM_COUNT(uint64_t, versions) ? &TDB_ITEMS(uint64_t, versions)[number]
                                                       : NULL;
}

tdb_status tdb_native_note_version(const char *path, const struct stat *facts, tdb_error *error) {
    char whole[PATH_MAX];
    if (realpath(path, whole) == NULL) {
        return TDB_OK;
    }
    bool is_new = false;
    pthread_mutex_lock(&turn);
    const tdb_status status = tdb_names_add_new(&paths, tdb_text_of(whole), &is_new, error);
    tdb_buffer_add(&versions, &(uint64_t){0}, is_new ? sizeof(uint64_t) : 0);
    uint64_t *version = find_version(whole);
    if (version != NULL) {
        *version = version_of(facts);
    }
    pthread_mutex_unlock(&turn);
    return status == TDB_OK && version == NULL ? TDB_FAIL_MEMORY(error) : status;
}

tdb_status tdb_native_check_unchanged(const char *path, tdb_error *error) {
    struct stat facts;
    pthread_mutex_lock(&turn);
    const uint64_t *version = find_version(path);
    const bool has_changed = version != NULL && *version != 0 && stat(path, &facts) == 0 &&
                             version_of(&facts) != *version;
    pthread_mutex_unlock(&turn);
    return !has_changed ? TDB_OK
                        : TDB_FAIL(error, TDB_ERROR_IO,
                                   "another program has changed it since it was read. Run the "
                                   "command again");
}

void tdb_native_forget_version(const char *path) {
    pthread_mutex_lock(&turn);
    uint64_t *version = find_version(path);
    if (version != NULL) {
        *version = 0;
    }
    pthread_mutex_unlock(&turn);
}

void tdb_native_forget_versions(void) {
    pthread_mutex_lock(&turn);
    tdb_names_free(&paths);
    tdb_buffer_free(&versions);
    pthread_mutex_unlock(&turn);
}
