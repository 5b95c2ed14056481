/* Finds the release of an installed library from the folders above its tables. */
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

/* Copies what follows `lead` in its line. False when the file or that is missing. */
static bool read_line(const tdb_host *host, const tdb_path *folder, const char *name,
                      const char *lead, char line[TDB_STAMP_SIZE]) {
    tdb_path path;
    tdb_text contents;
    tdb_error ignored;
    if (!find_file(host, folder, name, &path) ||
        tdb_host_map(host, path.text, &contents, &ignored) != TDB_OK) {
        return false;
    }
    const size_t start = lead[0] != '\0' ? tdb_text_find(contents, lead) : 0;
    const bool is_found = start < contents.length;
    tdb_text rest = tdb_text_from(contents, start + (is_found ? strlen(lead) : 0));
    tdb_text_copy(tdb_text_trim(tdb_text_take(&rest, '\n')), line, TDB_STAMP_SIZE);
    tdb_host_unmap(host, contents);
    return is_found;
}

/* The first number after `lead` in a file of the folder above. */
static uint8_t release_in_file(const tdb_host *host, const tdb_path *folder, const char *name,
                               const char *lead) {
    char line[TDB_STAMP_SIZE];
    tdb_text rest = tdb_text_of(read_line(host, folder, name, lead, line) ? line : "");
    while (rest.length > 0 && !tdb_is_digit(rest.start[0])) {
        rest = tdb_text_from(rest, 1);
    }
    uint64_t release = 0;
    const bool is_found = tdb_text_to_unsigned(tdb_text_take(&rest, '.'), 10, &release);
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

/* The installed folder of a master, which may be an overlay's copy. */
static void find_folder(const tdb_host *host, const char *master, tdb_path *folder) {
    tdb_path storage;
    tdb_text_copy(tdb_text_of(tdb_host_resolve(host, master, &storage)), folder->text,
                  sizeof folder->text);
    if (go_up(folder) == NULL) {
        folder->text[0] = '\0';
    } else if (tdb_tables_beneath(host, folder->text, &storage) != folder->text) {
        *folder = storage;
    }
}

/* Debian alone has a folder for the API's version, and builds rocBLAS 4 without hipBLASLt. */
bool tdb_find_release(const tdb_host *host, const char *master, tdb_table_place *place) {
    tdb_path folder;
    find_folder(host, master, &folder);
    int api = 0;
    for (int level = 0; level < MOST_LEVELS; level++) {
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

static void read_header(const tdb_host *host, const tdb_path *prefix, tdb_build_stamps *stamps) {
    static const char header[] = "include/hipblaslt/hipblaslt-version.h";
    stamps->has_revision =
        read_line(host, prefix, header, "#define HIPBLASLT_VERSION_TWEAK", stamps->revision);
}

/* As in __version__ = '2.9.1+rocm6.4'. */
static void read_pytorch(const tdb_host *host, const tdb_path *package, tdb_build_stamps *stamps) {
    char line[TDB_STAMP_SIZE];
    if (read_line(host, package, "version.py", "__version__ = ", line) && line[0] != '\0') {
        tdb_text_copy((tdb_text){line + 1, strspn(line + 1, "0123456789.")}, stamps->pytorch,
                      sizeof stamps->pytorch);
    }
}

bool tdb_find_stamps(const tdb_host *host, const char *tables, tdb_build_stamps *stamps) {
    tdb_path beneath;
    tdb_path resolved;
    tdb_path folder;
    tdb_text_copy(
        tdb_text_of(tdb_host_resolve(host, tdb_tables_beneath(host, tables, &beneath), &resolved)),
        folder.text, sizeof folder.text);
    const char *name = "";
    for (int level = 0; level < MOST_LEVELS && name != NULL && !tdb_same(name, "hipblaslt");
         level++) {
        name = go_up(&folder);
    }
    if (name == NULL || !tdb_same(name, "hipblaslt")) {
        return false;
    }
    *stamps = (tdb_build_stamps){.needs_headers =
                                     find_file(host, &folder, "libhipblaslt.so.1", &resolved)};
    name = go_up(&folder);
    if (name != NULL && tdb_text_contains(tdb_text_of(name), "-linux-")) {
        go_up(&folder);
    }
    read_header(host, &folder, stamps);
    read_pytorch(host, &folder, stamps);
    return true;
}
