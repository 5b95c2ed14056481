/* Tells from a folder's file names which archs a library can serve, without reading a table. */
#include "machine/archs.h"

#include "machine/paths.h"
#include "model/device.h"

typedef struct {
    char arch[32]; /* empty for the files that name none */
    unsigned roles;
} arch_files;

typedef struct {
    const tdb_host *host;
    const tdb_installable *kind;
    tdb_buffer archs; /* of arch_files */
    tdb_error *error;
} survey;

static tdb_status note_file(void *context, const char *name, tdb_path_kind kind) {
    survey *state = context;
    arch_files file = {.roles = kind == TDB_PATH_FILE ? state->kind->roles_of(name) : 0};
    const tdb_text arch = tdb_text_from(tdb_text_of(name), tdb_find_gfx(tdb_text_of(name)));
    size_t length = 0;
    while (length < arch.length && tdb_is_alphanumeric(arch.start[length])) {
        length++;
    }
    tdb_text_copy((tdb_text){arch.start, length}, file.arch, sizeof file.arch);
    arch_files *known = TDB_ITEMS(arch_files, state->archs);
    for (size_t position = 0; position < TDB_ITEM_COUNT(arch_files, state->archs); position++) {
        if (tdb_same(known[position].arch, file.arch)) {
            known[position].roles |= file.roles;
            return TDB_OK;
        }
    }
    tdb_buffer_add(&state->archs, &file, sizeof file);
    return tdb_buffer_status(&state->archs, state->error);
}

/* A folder that cannot be listed has nothing for the library either. */
static tdb_status note_folder(void *context, const char *folder) {
    survey *state = context;
    const tdb_host *host = state->host;
    const tdb_status status = host->list(host->context, folder, note_file, state, state->error);
    if (status == TDB_ERROR_IO) {
        tdb_error_locate(state->error, folder, 0);
        tdb_host_report(host, "warning", state->error);
        return TDB_OK;
    }
    return status;
}

static int compare_archs(const void *left, const void *right) {
    const char *first = ((const arch_files *)left)->arch;
    const char *second = ((const arch_files *)right)->arch;
    const int by_length = TDB_ORDER(strlen(first), strlen(second));
    return by_length != 0 ? by_length : strcmp(first, second);
}

/* An entry that names no arch serves each that has tuned files. */
static tdb_status conclude(survey *state, tdb_arena *arena, tdb_supported_archs *archs) {
    tdb_buffer_sort(&state->archs, sizeof(arch_files), compare_archs);
    const arch_files *files = TDB_ITEMS(arch_files, state->archs);
    const size_t count = TDB_ITEM_COUNT(arch_files, state->archs);
    archs->items = TDB_NEW(arena, tdb_arch_support, count + 1);
    TDB_TRY(archs->items != NULL ? TDB_OK : TDB_FAIL_MEMORY(state->error));
    const bool has_common_entry =
        count > 0 && files->arch[0] == '\0' && (files->roles & TDB_FILE_IS_ENTRY) != 0;
    for (const arch_files *each = files; each < files + count; each++) {
        const bool is_tuned = (each->roles & TDB_FILE_IS_TUNED) != 0;
        const bool has_entry = (each->roles & TDB_FILE_IS_ENTRY) != 0;
        if (each->arch[0] != '\0' && (has_entry || (has_common_entry && is_tuned))) {
            tdb_arch_support *added = &archs->items[archs->count++];
            memcpy(added->arch, each->arch, sizeof added->arch);
            added->support = is_tuned ? TDB_SUPPORT_TABLES : TDB_SUPPORT_FALLBACK;
        }
    }
    return TDB_OK;
}

tdb_status tdb_list_supported_archs(const tdb_host *host, const tdb_installation *installation,
                                    tdb_arena *arena, tdb_supported_archs *archs,
                                    tdb_error *error) {
    static const char *const layouts[] = {"", "gfx*"};
    survey state = {host, installation->kind, .error = error};
    *archs = (tdb_supported_archs){0};
    tdb_status status = TDB_OK;
    for (size_t layout = 0; status == TDB_OK && layout < TDB_COUNT(layouts); layout++) {
        status = tdb_visit_matches(host, installation->tables, tdb_text_of(layouts[layout]),
                                   note_folder, &state, error);
    }
    status = status == TDB_OK ? conclude(&state, arena, archs) : status;
    tdb_buffer_free(&state.archs);
    return status;
}

tdb_support tdb_support_of(tdb_supported_archs archs, const char *arch) {
    for (size_t position = 0; position < archs.count; position++) {
        if (tdb_same(archs.items[position].arch, arch)) {
            return archs.items[position].support;
        }
    }
    return TDB_SUPPORT_NOTHING;
}

const char *tdb_support_name(tdb_support support) {
    static const char *const names[] = {"nothing", "fallback", "tables"};
    return names[support];
}
