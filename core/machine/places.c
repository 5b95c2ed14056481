/* Looks at each place that a library names: under its variable, and else below the roots. */
#include "machine/places.h"

#include <stdio.h>

#include "machine/roots.h"

typedef struct {
    const tdb_host *host;
    tdb_arena *arena;
    tdb_roots roots;
    tdb_buffer found;
    tdb_error *error;
    /* Of the place at hand. */
    const tdb_library_tools *tools;
    const tdb_place *place;
    tdb_found_place next;
    bool is_found;
} finder;

static tdb_status count_file(void *count, const char *path) {
    (void)path;
    ++*(size_t *)count;
    return TDB_OK;
}

static tdb_status add_place(finder *state, const char *path) {
    const tdb_path_kind kind = state->host->inspect(state->host->context, path);
    tdb_found_place added = state->next;
    added.path = tdb_arena_copy(state->arena, tdb_text_of(path));
    added.file_count = kind == TDB_PATH_FILE;
    /* A folder that cannot be listed has no files. */
    if (kind == TDB_PATH_FOLDER) {
        tdb_walk_folder(state->host, path, state->tools->reading.wants, count_file,
                        &added.file_count, &(tdb_error){0});
    }
    state->found.failed |= added.path == NULL;
    state->is_found = true;
    tdb_buffer_add(&state->found, &added, sizeof added);
    return tdb_buffer_status(&state->found, state->error);
}

static tdb_status add_first(void *context, const char *folder) {
    finder *state = context;
    return state->is_found ? TDB_OK : add_place(state, folder);
}

static tdb_status search(finder *state, const char *root, const char *patterns,
                         tdb_path_visitor visit) {
    return patterns != NULL && !state->is_found
               ? tdb_visit_matches(state->host, root, tdb_text_of(patterns), visit, state,
                                   state->error)
               : TDB_OK;
}

static tdb_status search_rocm(void *context, const char *prefix) {
    finder *state = context;
    return search(state, prefix, state->place->in_rocm, add_first);
}

static tdb_status search_root(finder *state, const tdb_root *root) {
    static const char *const prefixes[] = {[TDB_ROOT_PREFIX] = "",
                                           [TDB_ROOT_LIBRARIES] = "..",
                                           [TDB_ROOT_SYSTEM] =
                                               "opt/rocm opt/rocm/core* opt/rocm-* usr usr/local"};
    state->next.found_by = root->found_by;
    if (root->kind == TDB_ROOT_PACKAGES) {
        return search(state, root->path, state->place->in_packages, add_first);
    }
    TDB_TRY(search(state, root->path, prefixes[root->kind], search_rocm));
    return root->kind == TDB_ROOT_PREFIX ? search(state, root->path, "core*", search_rocm) : TDB_OK;
}

/* "triton-3.4.0+git1.dist-info" is of 3.4.0. */
static tdb_status take_version(void *context, const char *folder) {
    finder *state = context;
    tdb_text version = tdb_text_of(tdb_path_name(folder));
    version.length -= strlen(".dist-info");
    tdb_text_take(&version, '-');
    if (state->next.placement.version == NULL) {
        state->next.placement.version = tdb_arena_copy(state->arena, tdb_text_take(&version, '+'));
    }
    return TDB_OK;
}

static tdb_status find_version(finder *state) {
    const char *names = state->place->version_of;
    for (tdb_text rest = tdb_text_of(names != NULL ? names : ""); rest.length > 0;) {
        const tdb_text name = tdb_text_take_word(&rest);
        char pattern[128];
        snprintf(pattern, sizeof pattern, "%.*s-*.dist-info", TDB_SHOWN(name));
        for (size_t position = 0; position < state->roots.count; position++) {
            const tdb_root *root = &state->roots.items[position];
            TDB_TRY(root->kind == TDB_ROOT_PACKAGES
                        ? search(state, root->path, pattern, take_version)
                        : TDB_OK);
        }
    }
    return TDB_OK;
}

static const char *below(finder *state, tdb_text path, const char *folder) {
    char ending[128];
    snprintf(ending, sizeof ending, "%s%s", folder != NULL ? "/" : "",
             folder != NULL ? folder : "");
    return tdb_keep_machine_path(state->host, path, ending, state->arena, &state->found.failed);
}

static tdb_text variable(finder *state, const char *name) {
    return name != NULL ? tdb_keep_variable(state->host, name, state->arena, &state->found.failed)
                        : tdb_text_of("");
}

static tdb_status find_place(finder *state) {
    const tdb_place *place = state->place;
    state->is_found = false;
    state->next = (tdb_found_place){.placement = {state->tools->name, .role = place->role},
                                    .found_by = place->variable};
    TDB_TRY(find_version(state));
    for (tdb_text rest = variable(state, place->variable); rest.length > 0;) {
        const tdb_text path = tdb_text_take(&rest, place->is_list ? ':' : '\0');
        TDB_TRY(path.length > 0 ? add_place(state, below(state, path, place->below_variable))
                                : TDB_OK);
        state->next.placement.rank++;
    }
    for (size_t position = 0; position < state->roots.count; position++) {
        TDB_TRY(search_root(state, &state->roots.items[position]));
    }
    const tdb_text home = variable(state, "HOME");
    state->next.found_by = "HOME";
    return home.length > 0 ? search(state, below(state, home, NULL), place->in_home, add_first)
                           : TDB_OK;
}

static tdb_status find_all(finder *state) {
    TDB_TRY(tdb_find_roots(state->host, state->arena, &state->roots, state->error));
    for (size_t position = 0; (state->tools = tdb_tools_at(position)) != NULL; position++) {
        for (state->place = state->tools->reading.places;
             state->place != NULL && state->place->role != NULL; state->place++) {
            TDB_TRY(find_place(state));
        }
    }
    return TDB_OK;
}

tdb_status tdb_find_places(const tdb_host *host, tdb_arena *arena, tdb_found_places *found,
                           tdb_error *error) {
    finder state = {host, arena, .error = error};
    const tdb_status status = find_all(&state);
    const size_t count = TDB_ITEM_COUNT(tdb_found_place, state.found);
    found->items = (void *)tdb_arena_take(arena, &state.found);
    found->count = found->items != NULL ? count : 0;
    return status == TDB_OK && found->items == NULL ? TDB_FAIL_MEMORY(error) : status;
}

bool tdb_has_place(tdb_found_places found, const char *library) {
    for (size_t position = 0; position < found.count; position++) {
        const tdb_found_place *place = &found.items[position];
        if (place->file_count > 0 && tdb_same(place->placement.library, library)) {
            return true;
        }
    }
    return false;
}
