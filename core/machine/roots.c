/* Lists the folders that the environment names, and those of the active Python. */
#include "machine/roots.h"

#include <stdio.h>

typedef struct {
    const tdb_host *host;
    tdb_arena *arena;
    tdb_buffer roots;
    const char *found_by;
    tdb_error *error;
} lister;

static const char *on_machine(lister *state, tdb_text path, const char *ending) {
    return tdb_keep_machine_path(state->host, path, ending, state->arena, &state->roots.failed);
}

static tdb_text variable(lister *state, const char *name) {
    return tdb_keep_variable(state->host, name, state->arena, &state->roots.failed);
}

static void add_root(lister *state, tdb_root_kind kind, const char *path) {
    const tdb_root root = {kind, tdb_arena_copy(state->arena, tdb_text_of(path)), state->found_by};
    state->roots.failed |= root.path == NULL;
    tdb_buffer_add(&state->roots, &root, sizeof root);
}

/* A .pth file has a folder on each line. A finder has "MAPPING = {'aiter': '/app/aiter/aiter'}". */
static void add_editable(lister *state, tdb_text contents) {
    while (contents.length > 0) {
        tdb_text line = tdb_text_trim(tdb_text_take(&contents, '\n'));
        if (tdb_text_starts_with(line, "MAPPING") && tdb_text_contains(line, "'/")) {
            line = tdb_text_from(line, tdb_text_find(line, "'/") + 1);
            line.length = tdb_text_find(line, "'");
            while (line.start[--line.length] != '/') {
            }
        }
        if (tdb_text_starts_with(line, "/")) {
            add_root(state, TDB_ROOT_PACKAGES, on_machine(state, line, ""));
        }
    }
}

static bool tells_of_editable(tdb_text name) {
    return tdb_text_ends_with(name, ".pth") ||
           (tdb_text_starts_with(name, "__editable__") && tdb_text_ends_with(name, "_finder.py"));
}

/* Images for ROCm often have AITER and the engines installed from checkouts. */
static tdb_status add_packages(void *context, const char *folder) {
    lister *state = context;
    tdb_buffer names = {0};
    add_root(state, TDB_ROOT_PACKAGES, folder);
    const tdb_status status =
        tdb_list_names(state->host, folder, TDB_PATH_FILE, state->arena, &names, state->error);
    for (size_t position = 0; position < TDB_ITEM_COUNT(const char *, names); position++) {
        const char *name = TDB_ITEMS(const char *, names)[position];
        tdb_path path;
        tdb_text contents;
        snprintf(path.text, sizeof path.text, "%.3800s/%.255s", folder, name);
        if (tells_of_editable(tdb_text_of(name)) &&
            tdb_host_map(state->host, path.text, &contents, &(tdb_error){0}) == TDB_OK) {
            add_editable(state, contents);
            tdb_host_unmap(state->host, contents);
        }
    }
    tdb_buffer_free(&names);
    return status;
}

static tdb_status add_python(lister *state, tdb_text prefix, const char *ending) {
    return prefix.length > 0 ? tdb_visit_matches(state->host, on_machine(state, prefix, ending),
                                                 tdb_text_of(TDB_SITE_PACKAGES), add_packages,
                                                 state, state->error)
                             : TDB_OK;
}

static void add_variable(lister *state, const char *name, char separator, tdb_root_kind kind) {
    state->found_by = name;
    for (tdb_text rest = variable(state, name); rest.length > 0;) {
        const tdb_text path = tdb_text_take(&rest, separator);
        if (path.length > 0) {
            add_root(state, kind, on_machine(state, path, ""));
        }
    }
}

/* The user's own packages, and the environment of the first python3 on the PATH. */
static tdb_status add_plain_python(lister *state) {
    const tdb_host *host = state->host;
    state->found_by = "the Python on the PATH";
    TDB_TRY(add_python(state, variable(state, "HOME"), "/.local"));
    for (tdb_text rest = variable(state, "PATH"); rest.length > 0;) {
        tdb_text folder = tdb_text_take(&rest, ':');
        if (tdb_text_ends_with(folder, "/bin") &&
            host->inspect(host->context, on_machine(state, folder, "/python3")) == TDB_PATH_FILE) {
            folder.length -= strlen("bin");
            return add_python(state, folder, "");
        }
    }
    return TDB_OK;
}

/* A notebook's environment is seldom activated, but has the wheel among its packages. */
static tdb_status add_own_environment(lister *state) {
    static const char below_packages[] = "/tunedb/_native/share/tunedb";
    tdb_text packages = tdb_text_of(state->host->share != NULL ? state->host->share : "");
    if (!tdb_text_ends_with(packages, below_packages)) {
        return TDB_OK;
    }
    packages.length -= strlen(below_packages);
    state->found_by = "the Python environment of tunedb";
    const char *folder = tdb_arena_copy(state->arena, tdb_text_of(on_machine(state, packages, "")));
    TDB_TRY(folder != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    return state->host->inspect(state->host->context, folder) == TDB_PATH_FOLDER
               ? add_packages(state, folder)
               : TDB_OK;
}

static tdb_status add_active_python(lister *state) {
    add_variable(state, "PYTHONPATH", ':', TDB_ROOT_PACKAGES);
    state->found_by = "VIRTUAL_ENV";
    if (variable(state, state->found_by).length > 0) {
        return add_python(state, variable(state, state->found_by), "");
    }
    TDB_TRY(add_own_environment(state));
    state->found_by = "CONDA_PREFIX";
    const tdb_text conda = variable(state, state->found_by);
    TDB_TRY(add_python(state, conda, ""));
    if (conda.length > 0) {
        add_root(state, TDB_ROOT_LIBRARIES, on_machine(state, conda, "/lib"));
    }
    return add_plain_python(state);
}

tdb_status tdb_find_roots(const tdb_host *host, tdb_arena *arena, tdb_roots *roots,
                          tdb_error *error) {
    lister state = {host, arena, .error = error};
    add_variable(&state, "ROCM_PATH", '\0', TDB_ROOT_PREFIX);
    const tdb_status status = add_active_python(&state);
    add_variable(&state, "LD_LIBRARY_PATH", ':', TDB_ROOT_LIBRARIES);
    add_variable(&state, "HIP_PATH", '\0', TDB_ROOT_PREFIX);
    state.found_by = "the system's folders";
    add_root(&state, TDB_ROOT_SYSTEM, on_machine(&state, tdb_text_of("/"), ""));
    const size_t count = TDB_ITEM_COUNT(tdb_root, state.roots);
    roots->items = (void *)tdb_arena_take(arena, &state.roots);
    roots->count = roots->items != NULL ? count : 0;
    return status == TDB_OK && roots->items == NULL ? TDB_FAIL_MEMORY(error) : status;
}
