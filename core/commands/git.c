/* Makes a sparse checkout of a library's tuning files. */
#include "commands/git.h"

#include "support/folder.h"

enum {
    MAX_GIT_ARGUMENTS = 64,
    FOLDER_SIZE = 4096,
    COMMIT_ID_LENGTH = 40,
};

typedef struct {
    const tdb_invocation *run;
    const char *url;
    const char *ref; /* empty for the default branch */
    const char *folder;
    const tdb_repository *shorthand; /* NULL for a URL */
} checkout;

/* NULL past the end. */
static const tdb_repository *repository_at(size_t position) {
    const tdb_library_tools *tools = NULL;
    for (size_t library = 0; (tools = tdb_tools_at(library)) != NULL; library++) {
        for (const tdb_repository *each = tools->reading.repositories; each && each->name; each++) {
            if (position-- == 0) {
                return each;
            }
        }
    }
    return NULL;
}

/* Where a location's path starts. An '@' before that belongs to a user name. */
static size_t path_start(tdb_text location) {
    const size_t scheme_end = tdb_text_find(location, "://");
    if (scheme_end < location.length) {
        const size_t host_start = scheme_end + strlen("://");
        return host_start + tdb_text_find(tdb_text_from(location, host_start), "/");
    }
    const size_t colon = tdb_text_find(location, ":");
    return colon < tdb_text_find(location, "/") ? colon : 0;
}

static tdb_status split_location(tdb_invocation *run, const char *location, checkout *state) {
    const tdb_text whole = tdb_text_of(location);
    const bool is_folder = run->host->inspect(run->host->context, location) == TDB_PATH_FOLDER;
    const char *at = is_folder ? NULL : strrchr(location + path_start(whole), '@');
    state->ref = at ? at + 1 : "";
    state->url = tdb_arena_copy(&run->arena,
                                (tdb_text){location, at ? (size_t)(at - location) : whole.length});
    if (state->url == NULL) {
        return TDB_FAIL_MEMORY(run->error);
    }
    if (state->url[0] == '\0' || state->ref[0] == '-' || (at != NULL && state->ref[0] == '\0')) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--git takes URL or URL@REF, not '%s'",
                        location);
    }
    const tdb_repository *each = NULL;
    for (size_t position = 0; (each = repository_at(position)) != NULL; position++) {
        state->shorthand = tdb_same(state->url, each->name) ? each : state->shorthand;
    }
    state->url = state->shorthand != NULL ? state->shorthand->url : state->url;
    return TDB_OK;
}

static tdb_status run_git(const checkout *state, const char *const *arguments) {
    return state->run->host->run_git(state->run->host->context, arguments, state->run->error);
}

#define GIT(state, ...) run_git(state, (const char *const[]){__VA_ARGS__, NULL})

static tdb_status choose_paths(const checkout *state) {
    const char *arguments[MAX_GIT_ARGUMENTS] = {"-C", state->folder, "sparse-checkout", "set",
                                                "--no-cone"};
    size_t count = 5;
    const tdb_repository *named = state->shorthand;
    const tdb_repository *each = NULL;
    for (size_t position = 0; (each = repository_at(position)) != NULL; position++) {
        const bool is_wanted =
            named == NULL || named == each || !(named->is_apart || each->is_apart);
        for (const char *const *path = each->paths; is_wanted && *path != NULL; path++) {
            arguments[count++] = *path;
        }
    }
    return run_git(state, arguments);
}

static bool is_short_commit_id(const char *ref) {
    const size_t length = strlen(ref);
    return length >= 7 && length < COMMIT_ID_LENGTH && strspn(ref, "0123456789abcdef") == length;
}

static tdb_status check_out(const checkout *state) {
    /* A server resolves only whole names, so a shortened id needs the history. */
    const bool needs_history = is_short_commit_id(state->ref);
    TDB_TRY(GIT(state, "clone", "--quiet", "--filter=blob:none", "--no-checkout", "--no-local",
                "--origin=origin", needs_history ? "--no-single-branch" : "--depth=1", "--",
                state->url, state->folder));
    TDB_TRY(choose_paths(state));
    const char *commit = state->ref[0] != '\0' ? state->ref : "HEAD";
    if (state->ref[0] != '\0' && !needs_history) {
        TDB_TRY(GIT(state, "-C", state->folder, "fetch", "--quiet", "--filter=blob:none",
                    "--depth=1", "origin", state->ref));
        commit = "FETCH_HEAD";
    }
    /* Links become plain files, so that a repository cannot point the import elsewhere. */
    return GIT(state, "-C", state->folder, "-c", "core.symlinks=false", "checkout", "--quiet",
               "--detach", commit, "--");
}

static bool is_packed_text(const char *path) {
    return tdb_text_ends_with(tdb_text_of(path), ".txt.bz2");
}

static tdb_status ignore_output(void *state, const char *bytes, size_t size) {
    (void)state;
    (void)bytes;
    (void)size;
    return TDB_OK;
}

/* Where no program can be run, the file's reader says what to do. */
static tdb_status unpack(void *context, const char *path) {
    const tdb_invocation *run = ((const checkout *)context)->run;
    const char *const arguments[] = {"bzip2", "-d", "--", path, NULL};
    return run->host->run_program != NULL ? run->host->run_program(run->host->context, arguments,
                                                                   ignore_output, NULL, run->error)
                                          : TDB_OK;
}

tdb_status tdb_git_fetch(tdb_invocation *run, const char *location, const char **folder) {
    const tdb_host *host = run->host;
    if (host->run_git == NULL || host->make_scratch_folder == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_UNSUPPORTED, "git cannot be run from here");
    }
    char *scratch = TDB_NEW(&run->arena, char, FOLDER_SIZE);
    if (scratch == NULL) {
        return TDB_FAIL_MEMORY(run->error);
    }
    checkout state = {.run = run, .folder = scratch};
    TDB_TRY(split_location(run, location, &state));
    TDB_TRY(host->make_scratch_folder(host->context, scratch, FOLDER_SIZE, run->error));
    *folder = scratch;
    tdb_host_tell(host, "Fetching the tuning files of %s", state.url);
    const tdb_status status = check_out(&state);
    if (status != TDB_OK) {
        const tdb_error cause = *run->error;
        tdb_error_set(run->error, status, "%s. Check the address, the ref and the network",
                      cause.message);
    }
    TDB_TRY(tdb_blame(status, run->error, location, 0));
    return tdb_blame(tdb_walk_folder(host, scratch, is_packed_text, unpack, &state, run->error),
                     run->error, location, 0);
}
