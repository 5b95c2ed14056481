/* Hashes the files of tables that an installation has for one arch. */
#include "machine/build_mark.h"

#include <inttypes.h>
#include <stdio.h>

#include "machine/paths.h"
#include "model/device.h"
#include "support/hash.h"

static bool is_folder(const tdb_host *host, const char *path) {
    return host->inspect(host->context, path) == TDB_PATH_FOLDER;
}

/* Empty when the text names none. */
static tdb_text arch_in(const char *text) {
    const tdb_text rest = tdb_text_from(tdb_text_of(text), tdb_find_gfx(tdb_text_of(text)));
    size_t length = 0;
    while (length < rest.length && tdb_is_alphanumeric(rest.start[length])) {
        length++;
    }
    return (tdb_text){rest.start, length};
}

const char *tdb_arch_folder(const tdb_host *host, const char *tables, const char *arch,
                            tdb_path *storage) {
    const tdb_text name = arch_in(arch);
    snprintf(storage->text, sizeof storage->text, "%.4000s/%.*s", tables, TDB_SHOWN(name));
    return name.length > 0 && is_folder(host, storage->text) ? storage->text : tables;
}

static bool can_serve(const char *name, tdb_text arch) {
    const tdb_text named = arch_in(name);
    return name[0] != '.' && tdb_path_has_ending(name, ".dat .zlib .yaml") &&
           (named.length == 0 || tdb_text_equal(named, arch));
}

static tdb_status visit_file(const tdb_host *host, const char *folder, const char *name,
                             tdb_table_file_visitor visit, void *state, tdb_error *error) {
    tdb_path path;
    snprintf(path.text, sizeof path.text, "%.3800s/%.255s", folder, name);
    tdb_text contents;
    TDB_TRY(tdb_host_map(host, path.text, &contents, error));
    const tdb_status status = visit(state, name, contents);
    tdb_host_unmap(host, contents);
    return status;
}

/* A library that is not lazy may name the arch only in its code objects. */
static bool names_arch(tdb_buffer names, tdb_text arch) {
    for (size_t position = 0; position < TDB_ITEM_COUNT(const char *, names); position++) {
        if (arch.length > 0 &&
            tdb_text_equal(arch_in(TDB_ITEMS(const char *, names)[position]), arch)) {
            return true;
        }
    }
    return false;
}

tdb_status tdb_visit_table_files(const tdb_host *host, const char *folder, const char *arch,
                                 tdb_table_file_visitor visit, void *state, tdb_error *error) {
    const tdb_text wanted = arch_in(arch);
    tdb_arena arena = {0};
    tdb_buffer names = {0};
    tdb_status status = tdb_list_names(host, folder, TDB_PATH_FILE, &arena, &names, error);
    if (status == TDB_OK && !names_arch(names, wanted)) {
        status = TDB_FAIL(error, TDB_ERROR_INPUT, "the folder has no tables for %.40s", arch);
    }
    tdb_buffer_sort(&names, sizeof(const char *), tdb_compare_strings);
    const size_t count = TDB_ITEM_COUNT(const char *, names);
    for (size_t position = 0; status == TDB_OK && position < count; position++) {
        const char *name = TDB_ITEMS(const char *, names)[position];
        if (can_serve(name, wanted)) {
            status = visit_file(host, folder, name, visit, state, error);
        }
    }
    tdb_buffer_free(&names);
    tdb_arena_free(&arena);
    return tdb_blame(status, error, folder, 0);
}

static tdb_status add_hashes(void *state, const char *name, tdb_text contents) {
    tdb_buffer *hashes = state;
    tdb_buffer_add_u64(hashes, tdb_hash(name, strlen(name)));
    tdb_buffer_add_u64(hashes, tdb_hash(contents.start, contents.length));
    return TDB_OK;
}

tdb_status tdb_mark_build(const tdb_host *host, const char *tables, const char *arch, char mark[17],
                          tdb_error *error) {
    tdb_path beneath;
    tdb_path subfolder;
    const char *folder =
        tdb_arch_folder(host, tdb_tables_beneath(host, tables, &beneath), arch, &subfolder);
    tdb_buffer hashes = {0};
    tdb_status status = tdb_visit_table_files(host, folder, arch, add_hashes, &hashes, error);
    status = status == TDB_OK ? tdb_buffer_status(&hashes, error) : status;
    if (status == TDB_OK) {
        snprintf(mark, 17, "%016" PRIx64, tdb_hash(tdb_buffer_string(&hashes), hashes.size));
    }
    tdb_buffer_free(&hashes);
    return status;
}
