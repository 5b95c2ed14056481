/* Finds the ROCm release of an installed rocBLAS from the folders above its tables. */
#include "libraries/hipblaslt/tools/release.h"

#include <stdio.h>

enum {
    FIRST_API = 3, /* rocBLAS's own major version in ROCm 5 */
    LAST_API = 7,
    API_TO_RELEASE = 2,
    MOST_LEVELS = 4,
};

/* Cuts the last name off the path, and returns it. NULL when there is none. */
static const char *go_up(tdb_path *path) {
    char *slash = strrchr(path->text, '/');
    if (slash == NULL) {
        return NULL;
    }
    *slash = '\0';
    return slash + 1;
}

static bool find_file(const tdb_host *host, const tdb_path *folder, const char *name,
                      tdb_path *path) {
    snprintf(path->text, sizeof path->text, "%.4000s/%.64s", folder->text, name);
    return host->inspect(host->context, path->text) == TDB_PATH_FILE;
}

static uint8_t release_of_shared_library(const tdb_host *host, const tdb_path *folder) {
    for (int api = LAST_API; api >= FIRST_API; api--) {
        char name[32];
        tdb_path path;
        snprintf(name, sizeof name, "librocblas.so.%d", api);
        if (find_file(host, folder, name, &path)) {
            return (uint8_t)(api + API_TO_RELEASE);
        }
    }
    return 0;
}

/* The first number after `lead` in a file of the folder above. */
static uint8_t release_in_file(const tdb_host *host, const tdb_path *folder, const char *name,
                               const char *lead) {
    tdb_path path;
    tdb_text contents;
    tdb_error ignored;
    if (!find_file(host, folder, name, &path) ||
        tdb_host_map(host, path.text, &contents, &ignored) != TDB_OK) {
        return 0;
    }
    tdb_text rest = tdb_text_from(contents, lead[0] != '\0' ? tdb_text_find(contents, lead) : 0);
    rest = tdb_text_from(rest, rest.length > 0 && lead[0] != '\0');
    rest = tdb_text_take(&rest, '\n');
    while (rest.length > 0 && !tdb_is_digit(rest.start[0])) {
        rest = tdb_text_from(rest, 1);
    }
    uint64_t release = 0;
    const bool is_found = tdb_text_to_unsigned(tdb_text_take(&rest, '.'), 10, &release);
    tdb_host_unmap(host, contents);
    return is_found && release <= UINT8_MAX ? (uint8_t)release : 0;
}

static uint8_t release_beside(const tdb_host *host, tdb_path *folder) {
    uint8_t release = release_of_shared_library(host, folder);
    if (release == 0 && go_up(folder) != NULL) {
        release = release_in_file(host, folder, ".info/version", "");
        release = release != 0 ? release : release_in_file(host, folder, "version.py", "\nhip");
    }
    return release;
}

/* Debian alone has a folder for the API's version, and builds rocBLAS 4 without hipBLASLt. */
bool tdb_find_release(const tdb_host *host, const char *master, tdb_table_place *place) {
    tdb_path resolved;
    tdb_path folder;
    tdb_text_copy(tdb_text_of(tdb_host_resolve(host, master, &resolved)), folder.text,
                  sizeof folder.text);
    int api = 0;
    for (int level = 0; level <= MOST_LEVELS; level++) {
        const char *name = go_up(&folder);
        if (name == NULL || tdb_same(name, "hipblaslt")) {
            return false;
        }
        if (tdb_same(name, "rocblas")) {
            place->never_forwards = api != 0 && api <= 4;
            place->release =
                api != 0 ? (uint8_t)(api + API_TO_RELEASE) : release_beside(host, &folder);
            return true;
        }
        api = tdb_is_digit(name[0]) && name[1] == '.' ? name[0] - '0' : 0;
    }
    return false;
}
