/* Looks for installed libraries wherever a program could load them from. */
#include "machine/installations.h"

#include <stdio.h>

#include "machine/roots.h"

enum {
    MAX_SONAME = 12,
    MAX_LEVELS_ABOVE_TABLES = 5,
};

/* The folders of shared libraries, below each kind of place. */
#define IN_PACKAGES "torch/lib _rocm_sdk_libraries*/lib _rocm_sdk_libraries*/bin "
#define IN_PREFIX "lib lib64 bin core/lib core*/lib lib/*-linux-gnu "
#define IN_SYSTEM                                                                                  \
    "opt/rocm/lib opt/rocm/core/lib opt/rocm/core*/lib opt/rocm-*/lib usr/lib/*-linux-gnu "        \
    "usr/lib64 usr/lib usr/local/lib usr/lib64/rocm/gfx*/lib usr/local/lib/ollama/rocm* "          \
    "usr/lib/ollama/rocm* "

typedef struct {
    const tdb_host *host;
    tdb_arena *arena;
    tdb_buffer found; /* of tdb_installation */
    tdb_buffer seen;  /* of strings: the one name of each one's tables */
    const char *found_by;
    const char *folder; /* of shared libraries, while it is searched */
    const tdb_installable *kind;
    tdb_error *error;
} finder;

static bool exists(const finder *state, const char *path, tdb_path_kind kind) {
    return state->host->inspect(state->host->context, path) == kind;
}

/* The arena's copy of a path that names a file, else NULL. */
static const char *keep_if_file(finder *state, tdb_buffer *path) {
    const bool is_file = !path->failed && exists(state, path->bytes, TDB_PATH_FILE);
    const char *kept = is_file ? tdb_arena_copy(state->arena, tdb_buffer_text(path)) : NULL;
    state->found.failed |= path->failed || (is_file && kept == NULL);
    tdb_buffer_free(path);
    return kept;
}

/* Trying each soname is quicker than listing a folder of thousands. */
static const char *find_shared_library(finder *state) {
    const char *file = NULL;
    for (int soname = MAX_SONAME; file == NULL && soname >= -1; soname--) {
        tdb_buffer path = {0};
        tdb_buffer_format(&path, "%s/lib%s.so", state->folder, state->kind->name);
        if (soname >= 0) {
            tdb_buffer_format(&path, ".%d", soname);
        }
        file = keep_if_file(state, &path);
    }
    return file;
}

static const char *keep_text(finder *state, tdb_text text) {
    const char *kept = text.length > 0 ? tdb_arena_copy(state->arena, text) : NULL;
    state->found.failed |= text.length > 0 && kept == NULL;
    return kept;
}

static const char *read_version(finder *state, const char *shared_library) {
    tdb_path resolved;
    const tdb_text name =
        tdb_text_of(tdb_path_name(tdb_host_resolve(state->host, shared_library, &resolved)));
    const size_t start = tdb_text_find(name, ".so.") + strlen(".so.");
    return start < name.length ? keep_text(state, tdb_text_from(name, start)) : NULL;
}

static const char *read_release(finder *state) {
    tdb_buffer path = {0};
    tdb_buffer_format(&path, "%s/../.info/version", state->folder);
    const char *file = keep_if_file(state, &path);
    tdb_text contents;
    tdb_error unwanted;
    if (file == NULL || tdb_host_map(state->host, file, &contents, &unwanted) != TDB_OK) {
        return NULL;
    }
    tdb_text rest = {contents.start, contents.length < 40 ? contents.length : 40};
    const char *release = keep_text(state, tdb_text_take_word(&rest));
    tdb_host_unmap(state->host, contents);
    return release;
}

static bool is_new(finder *state, const char *tables) {
    tdb_path storage;
    const char *name = tdb_host_resolve(state->host, tables, &storage);
    for (size_t position = 0; position < TDB_ITEM_COUNT(const char *, state->seen); position++) {
        if (tdb_same(TDB_ITEMS(const char *, state->seen)[position], name)) {
            return false;
        }
    }
    name = keep_text(state, tdb_text_of(name));
    if (name != NULL) {
        tdb_buffer_add(&state->seen, &name, sizeof name);
    }
    return true;
}

static tdb_status add_installation(void *context, const char *tables) {
    finder *state = context;
    if (is_new(state, tables)) {
        tdb_installation added = {state->kind, keep_text(state, tdb_text_of(tables)),
                                  find_shared_library(state), .release = read_release(state),
                                  .found_by = state->found_by};
        added.version = added.shared_library ? read_version(state, added.shared_library) : NULL;
        tdb_buffer_add(&state->found, &added, sizeof added);
    }
    state->found.failed |= state->seen.failed;
    return tdb_buffer_status(&state->found, state->error);
}

static tdb_status search_folder(void *context, const char *folder) {
    static const char *const layouts[] = {"library", "*/library"};
    finder *state = context;
    state->folder = folder;
    for (size_t kind = 0; (state->kind = tdb_installable_at(kind)) != NULL; kind++) {
        for (size_t layout = 0; layout < TDB_COUNT(layouts); layout++) {
            char pattern[64];
            snprintf(pattern, sizeof pattern, "%s/%s", state->kind->name, layouts[layout]);
            TDB_TRY(tdb_visit_matches(state->host, folder, tdb_text_of(pattern), add_installation,
                                      state, state->error));
        }
    }
    return TDB_OK;
}

static tdb_status search_below(finder *state, const char *root, const char *patterns) {
    return tdb_visit_matches(state->host, root, tdb_text_of(patterns), search_folder, state,
                             state->error);
}

static tdb_status search_packages(void *state, const char *folder) {
    return search_below(state, folder, IN_PACKAGES);
}

static tdb_status search_machine(finder *state) {
    static const char *const patterns[] = {[TDB_ROOT_PREFIX] = IN_PREFIX,
                                           [TDB_ROOT_PACKAGES] = IN_PACKAGES,
                                           [TDB_ROOT_LIBRARIES] = "",
                                           [TDB_ROOT_SYSTEM] = IN_SYSTEM};
    tdb_roots roots;
    TDB_TRY(tdb_find_roots(state->host, state->arena, &roots, state->error));
    for (const tdb_root *root = roots.items; root < roots.items + roots.count; root++) {
        state->found_by = root->found_by;
        TDB_TRY(search_below(state, root->path, patterns[root->kind]));
    }
    return TDB_OK;
}

static tdb_status search_source(finder *state, const char *source) {
    TDB_TRY(search_below(state, source, ""));
    TDB_TRY(search_below(state, source, IN_PREFIX IN_PACKAGES));
    TDB_TRY(tdb_visit_matches(state->host, source, tdb_text_of(TDB_SITE_PACKAGES), search_packages,
                              state, state->error));
    return search_below(state, source, IN_SYSTEM);
}

/* Searches each folder above `path`, and keeps the installations whose tables hold it. */
static tdb_status search_above(finder *state, const char *path) {
    tdb_path storage;
    const tdb_text whole = tdb_text_of(tdb_host_resolve(state->host, path, &storage));
    tdb_text folder = whole;
    for (int level = 0; level < MAX_LEVELS_ABOVE_TABLES; level++) {
        while (folder.length > 0 && folder.start[--folder.length] != '/') {
        }
        const char *above = keep_text(state, folder);
        TDB_TRY(above != NULL ? search_folder(state, above) : TDB_OK);
    }
    tdb_installation *items = TDB_ITEMS(tdb_installation, state->found);
    size_t kept = 0;
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_installation, state->found);
         position++) {
        const size_t length = strlen(items[position].tables);
        if (tdb_text_starts_with(whole, items[position].tables) &&
            (whole.length == length || whole.start[length] == '/')) {
            items[kept++] = items[position];
        }
    }
    tdb_buffer_truncate(&state->found, kept * sizeof *items);
    return TDB_OK;
}

/* `room` more items fit before the first. */
static tdb_status finish(finder *state, tdb_status status, size_t room, tdb_installations *found) {
    const size_t count = TDB_ITEM_COUNT(tdb_installation, state->found);
    tdb_installation *items = TDB_NEW(state->arena, tdb_installation, room + count + 1);
    state->found.failed |= items == NULL;
    status = status == TDB_OK ? tdb_buffer_status(&state->found, state->error) : status;
    *found = (tdb_installations){0};
    if (status == TDB_OK && items != NULL) {
        memcpy(items + room, tdb_items_at(state->found.bytes), count * sizeof *items);
        *found = (tdb_installations){items + room, count};
    }
    tdb_buffer_free(&state->found);
    tdb_buffer_free(&state->seen);
    return status;
}

tdb_status tdb_find_installations_at(const tdb_host *host, const char *source, tdb_arena *arena,
                                     tdb_installations *found, tdb_error *error) {
    finder state = {host, arena, .found_by = "the command line", .error = error};
    tdb_status status = search_source(&state, source);
    if (status == TDB_OK && state.found.size == 0) {
        status = search_above(&state, source);
    }
    return finish(&state, status, 0, found);
}

const tdb_installation *tdb_first_installation(tdb_installations found,
                                               const tdb_installable *kind) {
    for (size_t position = 0; position < found.count; position++) {
        if (found.items[position].kind == kind) {
            return &found.items[position];
        }
    }
    return NULL;
}

const tdb_installable *tdb_first_installed_kind(tdb_installations found) {
    const tdb_installable *kind = NULL;
    for (size_t position = 0; (kind = tdb_installable_at(position)) != NULL; position++) {
        if (tdb_first_installation(found, kind) != NULL) {
            break;
        }
    }
    return kind;
}

/* The library that lies around such tables is the one that they were built with. Without it, the
 * one that the machine would load reads them. */
static tdb_status redirect(finder *state, const tdb_installable *kind, tdb_installations *found) {
    const tdb_text value =
        tdb_keep_variable(state->host, kind->tables_variable, state->arena, &state->found.failed);
    if (value.length == 0) {
        return TDB_OK;
    }
    const char *tables =
        tdb_keep_machine_path(state->host, value, "", state->arena, &state->found.failed);
    tdb_installations around;
    tdb_path beneath;
    TDB_TRY(tdb_find_installations_at(state->host,
                                      tdb_tables_beneath(state->host, tables, &beneath),
                                      state->arena, &around, state->error));
    const tdb_installation *reader = tdb_first_installation(around, kind);
    reader = reader != NULL ? reader : tdb_first_installation(*found, kind);
    tdb_installation added = reader != NULL ? *reader : (tdb_installation){.kind = kind};
    added.tables = tables;
    added.is_redirected = true;
    added.found_by = kind->tables_variable;
    found->items--;
    found->count++;
    found->items[0] = added;
    return tdb_buffer_status(&state->found, state->error);
}

tdb_status tdb_find_installations(const tdb_host *host, tdb_arena *arena, tdb_installations *found,
                                  tdb_error *error) {
    finder state = {host, arena, .error = error};
    const size_t kind_count = tdb_installable_count();
    TDB_TRY(finish(&state, search_machine(&state), kind_count, found));
    for (size_t left = kind_count; left > 0; left--) {
        TDB_TRY(redirect(&state, tdb_installable_at(left - 1), found));
    }
    return TDB_OK;
}
