/* Loads a vendor's libraries, and binds their functions. */
#include "runtime/vendor.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "machine/roots.h"

typedef struct {
    const char *hip_name;
    const char *cuda_name;
    size_t offset;
} call;

#define HIP_CALL(member, hip, cuda, parameters) {#hip, #cuda, offsetof(tdb_hip, member)},
#define RTC_CALL(member, hip, cuda, parameters) {#hip, #cuda, offsetof(tdb_rtc, member)},

static const call hip_calls[] = {TDB_HIP_CALLS(HIP_CALL)};
static const call rtc_calls[] = {TDB_RTC_CALLS(RTC_CALL)};

static void locate(void *library, char path[PATH_MAX]) {
    const struct link_map *map = NULL;
    if (dlinfo(library, RTLD_DI_LINKMAP, &map) != 0 || realpath(map->l_name, path) == NULL) {
        path[0] = '\0';
    }
}

/* Its own needs are looked for beside the file itself, and not beside a link to it. */
tdb_status tdb_open_file_as_library(const char *path, void **library, tdb_error *error) {
    char resolved[PATH_MAX];
    *library = dlopen(realpath(path, resolved) != NULL ? resolved : path, RTLD_LAZY);
    return *library != NULL
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_IO, "%s does not load: %s", path, dlerror());
}

static const char *wheel_root;

tdb_status tdb_find_wheel_runtime(const tdb_host *host, tdb_arena *arena, tdb_error *error) {
    tdb_roots roots;
    TDB_TRY(tdb_find_roots(host, arena, &roots, error));
    for (size_t position = 0; position < roots.count && wheel_root == NULL; position++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/_rocm_sdk_core", roots.items[position].path);
        if (roots.items[position].kind == TDB_ROOT_PACKAGES && access(path, F_OK) == 0) {
            wheel_root = tdb_arena_copy(arena, tdb_text_of(path));
        }
    }
    return TDB_OK;
}

tdb_status tdb_open_library(const tdb_library_search *search, void **library, tdb_error *error) {
    const char *const roots[] = {getenv(search->root_variable), wheel_root, search->usual_root, ""};
    for (size_t root = 0; root < TDB_COUNT(roots); root++) {
        const bool by_name = root + 1 == TDB_COUNT(roots);
        for (const char *const *name = search->names; roots[root] != NULL && *name != NULL;
             name++) {
            char path[PATH_MAX];
            snprintf(path, sizeof path, "%s/%s/%s", roots[root], search->folder, *name);
            const bool exists = !by_name && roots[root][0] != '\0' && access(path, F_OK) == 0;
            *library = exists || by_name ? dlopen(by_name ? *name : path, RTLD_NOW) : NULL;
            if (*library != NULL) {
                return TDB_OK;
            }
            if (exists) {
                return TDB_FAIL(error, TDB_ERROR_IO, "%s does not load: %s", path, dlerror());
            }
        }
    }
    return TDB_FAIL(error, TDB_ERROR_IO, "no %s%s is in $%s/%s, in %s/%s or on the library path",
                    search->names[0], search->names[1] ? " or the like" : "", search->root_variable,
                    search->folder, search->usual_root, search->folder);
}

static tdb_status bind_all(const tdb_vendor *vendor, void *library, const call *calls, size_t count,
                           void *table, tdb_error *error) {
    for (size_t position = 0; position < count; position++) {
        const char *name = vendor->is_nvidia ? calls[position].cuda_name : calls[position].hip_name;
        TDB_TRY(tdb_bind(library, name, (char *)table + calls[position].offset, error));
    }
    return TDB_OK;
}

tdb_status tdb_vendor_load(const tdb_vendor *vendor, tdb_hip *hip, tdb_error *error) {
    void *library = NULL;
    *hip = (tdb_hip){0};
    TDB_TRY(vendor->runtime_user != NULL
                ? tdb_open_file_as_library(vendor->runtime_user, &library, error)
                : tdb_open_library(&vendor->runtime, &library, error));
    TDB_TRY(bind_all(vendor, library, hip_calls, TDB_COUNT(hip_calls), hip, error));
    TDB_TRY(vendor->bind(library, hip, error));
    int count = 0;
    tdb_hip_status status = hip->init(0);
    status = status != 0 ? status : hip->count_devices(&count);
    if (count == 0) {
        char path[PATH_MAX];
        locate(library, path);
        return TDB_FAIL(error, TDB_ERROR_IO, "%s loads, but finds no device (%s)", path,
                        hip->describe_status(status));
    }
    return TDB_OK;
}

tdb_status tdb_vendor_load_compiler(const tdb_vendor *vendor, tdb_rtc *rtc, char file[NAME_MAX],
                                    tdb_error *error) {
    void *library = NULL;
    char path[PATH_MAX];
    TDB_TRY(tdb_open_library(&vendor->compiler, &library, error));
    locate(library, path);
    tdb_text_copy(tdb_text_of(tdb_path_name(path)), file, NAME_MAX);
    return bind_all(vendor, library, rtc_calls, TDB_COUNT(rtc_calls), rtc, error);
}

tdb_status tdb_bind(void *library, const char *name, void *member, tdb_error *error) {
    void *function = dlsym(library, name);
    memcpy(member, &function, sizeof function);
    if (function == NULL) {
        char path[PATH_MAX];
        locate(library, path);
        return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED, "%s has no function %s", path, name);
    }
    return TDB_OK;
}
