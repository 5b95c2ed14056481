/* Expands the patterns of the folders that are searched, on the real machine or a made-up one. */
#include "machine/paths.h"

void tdb_add_machine_path(const tdb_host *host, tdb_text path, tdb_buffer *out) {
    const char *root = host->environment(host->context, "TUNEDB_SYSROOT");
    if (root != NULL && tdb_text_starts_with(path, "/")) {
        tdb_text prefix = tdb_text_of(root);
        prefix.length -= tdb_text_ends_with(prefix, "/");
        tdb_buffer_add_text(out, prefix);
    }
    tdb_buffer_add_text(out, path);
}

const char *tdb_keep_machine_path(const tdb_host *host, tdb_text path, const char *ending,
                                  tdb_arena *arena, bool *failed) {
    tdb_buffer whole = {0};
    tdb_add_machine_path(host, path, &whole);
    tdb_buffer_add_string(&whole, ending);
    const char *kept = tdb_arena_take(arena, &whole);
    *failed |= kept == NULL;
    return kept != NULL ? kept : "";
}

tdb_text tdb_keep_variable(const tdb_host *host, const char *name, tdb_arena *arena, bool *failed) {
    const char *value = host->environment(host->context, name);
    const char *kept = value != NULL ? tdb_arena_copy(arena, tdb_text_of(value)) : "";
    *failed |= kept == NULL;
    return tdb_text_of(kept != NULL ? kept : "");
}

typedef struct {
    tdb_path_kind kind;
    tdb_arena *arena;
    tdb_buffer *names;
} name_list;

static tdb_status note_name(void *state, const char *name, tdb_path_kind kind) {
    name_list *list = state;
    if (kind == list->kind) {
        const char *copy = tdb_arena_copy(list->arena, tdb_text_of(name));
        list->names->failed |= copy == NULL;
        tdb_buffer_add(list->names, &copy, sizeof copy);
    }
    return tdb_buffer_status(list->names, NULL);
}

tdb_status tdb_list_names(const tdb_host *host, const char *folder, tdb_path_kind kind,
                          tdb_arena *arena, tdb_buffer *names, tdb_error *error) {
    name_list list = {kind, arena, names};
    tdb_error unwanted;
    if (host->inspect(host->context, folder) == TDB_PATH_FOLDER) {
        host->list(host->context, folder, note_name, &list, &unwanted);
    }
    TDB_TRY(tdb_buffer_status(names, error));
    tdb_buffer_sort(names, sizeof(const char *), tdb_compare_versions);
    return TDB_OK;
}

static bool matches(tdb_text name, tdb_text part) {
    tdb_text ending = part;
    const tdb_text start = tdb_text_take(&ending, '*');
    return name.length >= start.length + ending.length &&
           tdb_text_equal((tdb_text){name.start, start.length}, start) &&
           tdb_text_equal(tdb_text_from(name, name.length - ending.length), ending);
}

typedef struct {
    const tdb_host *host;
    tdb_arena arena;
    tdb_buffer found; /* of paths */
    tdb_error *error;
} expansion;

static void add_if_folder(expansion *state, const char *parent, tdb_text name) {
    tdb_buffer path = {0};
    const bool has_slash = tdb_text_ends_with(tdb_text_of(parent), "/");
    tdb_buffer_format(&path, "%s%s%.*s", parent, has_slash ? "" : "/", (int)name.length,
                      name.start);
    const char *kept = tdb_arena_take(&state->arena, &path);
    state->found.failed |= kept == NULL;
    if (kept != NULL && state->host->inspect(state->host->context, kept) == TDB_PATH_FOLDER) {
        tdb_buffer_add(&state->found, &kept, sizeof kept);
    }
}

static tdb_status add_matches(expansion *state, const char *parent, tdb_text part) {
    if (!tdb_text_contains(part, "*")) {
        add_if_folder(state, parent, part);
        return tdb_buffer_status(&state->found, state->error);
    }
    tdb_buffer names = {0};
    const tdb_status status =
        tdb_list_names(state->host, parent, TDB_PATH_FOLDER, &state->arena, &names, state->error);
    for (size_t left = TDB_ITEM_COUNT(const char *, names); status == TDB_OK && left > 0; left--) {
        const tdb_text name = tdb_text_of(TDB_ITEMS(const char *, names)[left - 1]);
        if (matches(name, part)) {
            add_if_folder(state, parent, name);
        }
    }
    tdb_buffer_free(&names);
    return status == TDB_OK ? tdb_buffer_status(&state->found, state->error) : status;
}

/* Each part's matches follow those of the part before. `first` gets where the last part's start. */
static tdb_status expand(expansion *state, const char *folder, tdb_text pattern, size_t *first) {
    if (state->host->inspect(state->host->context, folder) == TDB_PATH_FOLDER) {
        tdb_buffer_add(&state->found, &folder, sizeof folder);
    }
    while (pattern.length > 0) {
        const tdb_text part = tdb_text_take(&pattern, '/');
        for (const size_t end = TDB_ITEM_COUNT(const char *, state->found); *first < end;
             (*first)++) {
            TDB_TRY(add_matches(state, TDB_ITEMS(const char *, state->found)[*first], part));
        }
    }
    return tdb_buffer_status(&state->found, state->error);
}

static tdb_status visit_pattern(const tdb_host *host, const char *folder, tdb_text pattern,
                                tdb_path_visitor visit, void *state, tdb_error *error) {
    expansion search = {host, .error = error};
    size_t next = 0;
    tdb_status status = expand(&search, folder, pattern, &next);
    for (; status == TDB_OK && next < TDB_ITEM_COUNT(const char *, search.found); next++) {
        status = visit(state, TDB_ITEMS(const char *, search.found)[next]);
    }
    tdb_buffer_free(&search.found);
    tdb_arena_free(&search.arena);
    return status;
}

tdb_status tdb_visit_matches(const tdb_host *host, const char *folder, tdb_text patterns,
                             tdb_path_visitor visit, void *state, tdb_error *error) {
    patterns = tdb_text_trim(patterns);
    do {
        TDB_TRY(visit_pattern(host, folder, tdb_text_take_word(&patterns), visit, state, error));
    } while (patterns.length > 0);
    return TDB_OK;
}
