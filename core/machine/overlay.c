/* Builds each library's folder beside its place, and then puts it there whole. */
#include "machine/overlay.h"

#include <stdarg.h>
#include <stdio.h>

#include "machine/build_mark.h"
#include "machine/overlay_record.h"
#include "machine/overlay_script.h"
#include "machine/paths.h"

#define TABLE_ENDINGS ".dat .zlib"

/* The making of one library's folder. */
typedef struct {
    tdb_winner_job job;
    const tdb_installable *kind;
    const char *installed; /* the absolute path of its tables */
    const char *target, *draft;
    tdb_arena arena;
    tdb_buffer edits;
    tdb_names taken; /* the names that the folder has */
    tdb_buffer names;
    tdb_buffer text;
    bool failed; /* to make a path */
} maker;

TDB_PRINTF(2) static const char *make_path(maker *state, const char *format, ...) {
    tdb_path path;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    const char *kept = (size_t)length < sizeof path.text
                           ? tdb_arena_copy(&state->arena, tdb_text_of(path.text))
                           : NULL;
    state->failed |= kept == NULL;
    return kept != NULL ? kept : "";
}

static tdb_status check_paths(const maker *state) {
    return state->failed ? TDB_FAIL(state->job.error, TDB_ERROR_MEMORY,
                                    "out of memory, or a path is too long")
                         : TDB_OK;
}

static tdb_status add_link(maker *state, const char *name, const char *target) {
    const tdb_host *host = state->job.host;
    tdb_error *error = state->job.error;
    bool is_new = false;
    TDB_TRY(tdb_names_add_new(&state->taken, tdb_text_of(name), &is_new, error));
    const char *path = make_path(state, "%s/%s", state->draft, name);
    TDB_TRY(check_paths(state));
    return is_new ? tdb_blame(host->link(host->context, target, path, error), error, path, 0)
                  : TDB_OK;
}

/* Files come before links, since saving would follow a link of the same name. */
static tdb_status add_file(maker *state, const char *name, tdb_text contents) {
    const tdb_host *host = state->job.host;
    tdb_error *error = state->job.error;
    uint32_t number = 0;
    const char *twin = make_path(state, "%s.zlib", name);
    const char *path = make_path(state, "%s/%s", state->draft, name);
    TDB_TRY(check_paths(state));
    TDB_TRY(tdb_names_add(&state->taken, tdb_text_of(name), &number, error));
    TDB_TRY(tdb_names_add(&state->taken, tdb_text_of(twin), &number, error));
    return tdb_blame(host->save(host->context, path, contents.start, contents.length, error), error,
                     path, 0);
}

static tdb_status add_text(maker *state, const char *name) {
    TDB_TRY(tdb_buffer_status(&state->text, state->job.error));
    TDB_TRY(add_file(state, name, tdb_buffer_text(&state->text)));
    tdb_buffer_truncate(&state->text, 0);
    return TDB_OK;
}

static tdb_status add_own_files(maker *state) {
    const tdb_winner_job *job = &state->job;
    const tdb_table_edit *edits = TDB_ITEMS(tdb_table_edit, state->edits);
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_table_edit, state->edits); position++) {
        TDB_TRY(add_file(state, edits[position].name, edits[position].contents));
    }
    tdb_overlay_record record = {state->kind, .device = *job->query.device};
    const char *arch = record.device.arch;
    TDB_TRY(tdb_mark_build(job->host, state->installed, arch, record.mark, job->error));
    tdb_write_overlay_record(&record, job->winners, job->winner_count, &state->text);
    TDB_TRY(add_text(state, make_path(state, "%s" TDB_RECORD_ENDING, state->kind->name)));
    TDB_TRY(tdb_write_table_sums(job->host, state->installed, arch, &state->text, job->error));
    return add_text(state, TDB_SUMS_NAME);
}

/* A library finds a kernel's code object by the name of the file that has its solution. */
static tdb_status add_aliases(maker *state, const char *name, const char *target) {
    const tdb_table_edit *edits = TDB_ITEMS(tdb_table_edit, state->edits);
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_table_edit, state->edits); position++) {
        const char *model = edits[position].model;
        if (model != NULL && tdb_text_starts_with(tdb_text_of(name), model) &&
            !tdb_path_has_ending(name, TABLE_ENDINGS)) {
            TDB_TRY(add_link(state,
                             make_path(state, "%s%s", edits[position].stem, name + strlen(model)),
                             target));
        }
    }
    return TDB_OK;
}

/* `below` is empty, or a slash and the name of a folder among the installed tables. */
static tdb_status link_entries(maker *state, const char *below, tdb_path_kind kind) {
    const char *folder = make_path(state, "%s%s", state->installed, below);
    tdb_buffer_truncate(&state->names, 0);
    TDB_TRY(tdb_list_names(state->job.host, folder, kind, &state->arena, &state->names,
                           state->job.error));
    for (size_t position = 0; position < TDB_ITEM_COUNT(const char *, state->names); position++) {
        const char *name = TDB_ITEMS(const char *, state->names)[position];
        const char *target = make_path(state, TDB_INSTALLED_LINK "%s/%s", below, name);
        TDB_TRY(add_link(state, name, target));
        TDB_TRY(add_aliases(state, name, target));
    }
    return check_paths(state);
}

/* The arch's files lie in the folder itself, where every release looks for them. */
static tdb_status add_links(maker *state) {
    TDB_TRY(add_link(state, TDB_INSTALLED_LINK, state->installed));
    if (!tdb_same(state->job.tables, state->installed)) {
        const char *subfolder = strrchr(state->job.tables, '/');
        uint32_t number = 0;
        TDB_TRY(
            tdb_names_add(&state->taken, tdb_text_of(subfolder + 1), &number, state->job.error));
        TDB_TRY(link_entries(state, subfolder, TDB_PATH_FILE));
    }
    TDB_TRY(link_entries(state, "", TDB_PATH_FILE));
    return link_entries(state, "", TDB_PATH_FOLDER);
}

/* With `replacement` NULL, the folder is only removed. */
static tdb_status replace(const maker *state, const char *path, const char *replacement) {
    const tdb_host *host = state->job.host;
    tdb_error *error = state->job.error;
    TDB_TRY(check_paths(state));
    return tdb_blame(host->replace_folder(host->context, path, replacement, error), error, path, 0);
}

/* The links keep a path such as /opt/rocm as it was given, so that env.sh notices when that comes
 * to lead to another release. */
static void locate_tables(maker *state, const char *tables) {
    const tdb_host *host = state->job.host;
    tdb_path storage;
    const bool is_plain = tables[0] == '/' && strstr(tables, TDB_INSTALLED_LINK) == NULL;
    state->installed =
        make_path(state, "%s", is_plain ? tables : tdb_host_resolve(host, tables, &storage));
    state->job.tables =
        make_path(state, "%s",
                  tdb_arch_folder(host, state->installed, state->job.query.device->arch, &storage));
}

static bool is_in_use(const maker *state) {
    const tdb_host *host = state->job.host;
    const char *value = host->environment(host->context, state->kind->tables_variable);
    tdb_path used;
    tdb_path own;
    return value != NULL && tdb_same(tdb_host_resolve(host, value, &used),
                                     tdb_host_resolve(host, state->target, &own));
}

static bool has_winners(const maker *state) {
    for (size_t position = 0; position < state->job.winner_count; position++) {
        if (state->job.winners[position].kind == state->kind) {
            return true;
        }
    }
    return false;
}

/* A library that is pointed at a missing folder fails, so one that is in use stays, with no edits.
 */
static tdb_status make_folder(maker *state, const char *tables) {
    const tdb_host *host = state->job.host;
    if (tables != NULL && has_winners(state)) {
        locate_tables(state, tables);
        TDB_TRY(check_paths(state));
        TDB_TRY(
            tdb_tools_find(state->kind->library)
                ->overrides.edit_tables(&state->job, state->kind, &state->arena, &state->edits));
    }
    TDB_TRY(replace(state, state->draft, NULL));
    if (state->edits.size == 0) {
        tdb_path beneath;
        if (!is_in_use(state) ||
            tdb_tables_beneath(host, state->target, &beneath) == state->target) {
            return replace(state, state->target, NULL);
        }
        locate_tables(state, beneath.text);
    }
    TDB_TRY(add_own_files(state));
    TDB_TRY(add_links(state));
    return replace(state, state->target, state->draft);
}

static tdb_status write_library(const tdb_winner_job *job, const tdb_installation *installation,
                                const char *folder, bool *is_tuned) {
    maker state = {*job, .kind = installation->kind};
    state.target = make_path(&state, "%s/%s", folder, state.kind->name);
    state.draft = make_path(&state, "%s/.%s.partial", folder, state.kind->name);
    const tdb_status status = make_folder(&state, installation->tables);
    if (status != TDB_OK && !state.failed) {
        tdb_error unwanted;
        job->host->replace_folder(job->host->context, state.draft, NULL, &unwanted);
    }
    *is_tuned = state.edits.size > 0;
    tdb_buffer_free(&state.edits);
    tdb_buffer_free(&state.names);
    tdb_buffer_free(&state.text);
    tdb_names_free(&state.taken);
    tdb_arena_free(&state.arena);
    return status;
}

static tdb_status check_is_free(const tdb_host *host, const char *folder, const char *name,
                                bool is_ours, tdb_error *error) {
    tdb_path path;
    snprintf(path.text, sizeof path.text, "%.4000s/%.32s", folder, name);
    return is_ours || host->inspect(host->context, path.text) == TDB_PATH_MISSING
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_USAGE,
                          "%.500s is no part of an overlay, and would be replaced by one. Choose "
                          "another folder",
                          path.text);
}

static tdb_status check_destination(const tdb_host *host, const char *folder, tdb_error *error) {
    if (host->link == NULL || host->replace_folder == NULL) {
        return TDB_FAIL(
            error, TDB_ERROR_UNSUPPORTED,
            "an overlay is made of links, which only the native tunedb program can make");
    }
    if (tdb_is_standard_output(folder) || host->inspect(host->context, folder) == TDB_PATH_FILE) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "an overlay is a folder, as in -o tuned/");
    }
    const tdb_installable *kind = NULL;
    for (size_t position = 0; (kind = tdb_installable_at(position)) != NULL; position++) {
        tdb_path storage;
        const char *found = tdb_find_overlay(host, folder, kind, &storage);
        if (found == folder) {
            return TDB_FAIL(error, TDB_ERROR_USAGE,
                            "%.500s is a part of an overlay. Give the folder above it", folder);
        }
        TDB_TRY(check_is_free(host, folder, kind->name, found != NULL, error));
    }
    return check_is_free(host, folder, TDB_SCRIPT_NAME, tdb_has_overlay_script(host, folder),
                         error);
}

static tdb_status save_script(const tdb_winner_job *job, const char *folder, uint32_t tuned) {
    tdb_path absolute;
    tdb_path path;
    tdb_buffer script = {0};
    snprintf(path.text, sizeof path.text, "%.4000s/" TDB_SCRIPT_NAME, folder);
    tdb_write_overlay_script(tdb_host_resolve(job->host, folder, &absolute), tuned, &script);
    const tdb_status status = tdb_host_save(job->host, path.text, &script, job->error);
    tdb_buffer_free(&script);
    return status;
}

tdb_status tdb_write_overlay(const tdb_winner_job *job, const tdb_installation *installations,
                             const char *folder) {
    TDB_TRY(check_destination(job->host, folder, job->error));
    /* This makes the folder, which has an absolute name only then. */
    if (job->host->inspect(job->host->context, folder) == TDB_PATH_MISSING) {
        TDB_TRY(save_script(job, folder, 0));
    }
    uint32_t tuned = 0;
    for (size_t position = 0; position < tdb_installable_count(); position++) {
        bool is_tuned = false;
        TDB_TRY(write_library(job, &installations[position], folder, &is_tuned));
        tuned |= (uint32_t)is_tuned << position;
    }
    return save_script(job, folder, tuned);
}
