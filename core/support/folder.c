/* Walks a folder in a fixed order. */
#include "support/folder.h"

#include "support/arena.h"

typedef struct {
    bool (*wanted)(const char *path);
    const char *root;
    const char *folder;
    tdb_arena arena;
    tdb_buffer path;
    tdb_buffer folders; /* of paths, still to be listed */
    tdb_buffer files;
    tdb_error *error;
} folder_walk;

static tdb_status note_entry(void *state, const char *name, tdb_path_kind kind) {
    folder_walk *walk = state;
    if (name[0] == '.') {
        return TDB_OK;
    }
    const bool has_slash = tdb_text_ends_with(tdb_text_of(walk->folder), "/");
    tdb_buffer_truncate(&walk->path, 0);
    tdb_buffer_format(&walk->path, "%s%s%s", walk->folder, has_slash ? "" : "/", name);
    TDB_TRY(tdb_buffer_status(&walk->path, walk->error));
    if (kind != TDB_PATH_FOLDER && !walk->wanted(tdb_path_below(walk->root, walk->path.bytes))) {
        return TDB_OK;
    }
    const char *path = tdb_arena_copy(&walk->arena, tdb_buffer_text(&walk->path));
    tdb_buffer *list = kind == TDB_PATH_FOLDER ? &walk->folders : &walk->files;
    tdb_buffer_add(list, &path, sizeof path);
    return path == NULL ? TDB_FAIL_MEMORY(walk->error) : tdb_buffer_status(list, walk->error);
}

static tdb_status list_folder(const tdb_host *host, folder_walk *walk, const char *folder) {
    walk->folder = folder;
    const tdb_status status = host->list(host->context, folder, note_entry, walk, walk->error);
    return tdb_blame(status, walk->error, folder, 0);
}

static tdb_status find_files(const tdb_host *host, folder_walk *walk, const char *root) {
    TDB_TRY(list_folder(host, walk, root));
    for (size_t next = 0; next < TDB_ITEM_COUNT(const char *, walk->folders); next++) {
        if (next % 2000 == 1999) {
            tdb_host_progress(host, "%zu folders searched", next + 1);
        }
        const tdb_status status =
            list_folder(host, walk, TDB_ITEMS(const char *, walk->folders)[next]);
        if (status == TDB_ERROR_IO) {
            tdb_host_report(host, "warning", walk->error);
        } else if (status != TDB_OK) {
            return status;
        }
    }
    tdb_buffer_sort(&walk->files, sizeof(const char *), tdb_compare_strings);
    return TDB_OK;
}

tdb_status tdb_walk_folder(const tdb_host *host, const char *folder,
                           bool (*wanted)(const char *path), tdb_path_visitor visit, void *state,
                           tdb_error *error) {
    folder_walk walk = {.wanted = wanted, .root = folder, .error = error};
    tdb_status status = find_files(host, &walk, folder);
    const size_t count = TDB_ITEM_COUNT(const char *, walk.files);
    for (size_t position = 0; status == TDB_OK && position < count; position++) {
        status = visit(state, TDB_ITEMS(const char *, walk.files)[position]);
    }
    tdb_arena_free(&walk.arena);
    tdb_buffer_free(&walk.path);
    tdb_buffer_free(&walk.folders);
    tdb_buffer_free(&walk.files);
    return status;
}
