/* Chooses among the spellings of an installed file as its library does, and unpacks it. */
#include "libraries/hipblaslt/tools/dat_reader.h"

#include <stdarg.h>
#include <stdio.h>

#include "libraries/hipblaslt/tools/dat_tree.h"
#include "libraries/hipblaslt/tools/reasons.h"
#include "libraries/hipblaslt/tools/release.h"
#include "support/inflate.h"
#include "support/order.h"

#define STEM "TensileLibrary"
#define LAZY_STEM STEM "_lazy_"
#define PACKED ".zlib"

static const tdb_finding_kind damaged_twin = {"damaged-zlib", TDB_SEVERITY_WARNING,
                                              "Install the package again.", false};

static tdb_text without_ending(tdb_text name, const char *ending) {
    name.length -= tdb_text_ends_with(name, ending) ? strlen(ending) : 0;
    return name;
}

/* Empty unless the name is that of one arch's master. */
static tdb_text arch_in_name(const char *path) {
    const tdb_text name =
        without_ending(without_ending(tdb_text_of(tdb_path_name(path)), PACKED), ".dat");
    const char *stem = tdb_text_starts_with(name, LAZY_STEM) ? LAZY_STEM : STEM "_";
    const tdb_text arch =
        tdb_text_from(name, tdb_text_starts_with(name, stem) ? strlen(stem) : name.length);
    const bool is_arch =
        tdb_text_starts_with(arch, "gfx") && strcspn(arch.start, "_.") >= arch.length;
    return is_arch ? arch : tdb_text_of("");
}

static bool is_master(const char *path) {
    const tdb_text name = without_ending(tdb_text_of(tdb_path_name(path)), PACKED);
    return tdb_text_ends_with(name, ".dat") &&
           (tdb_text_is(name, STEM ".dat") || arch_in_name(path).length > 0);
}

/* A small map, one of whose first keys is a tree's. */
static bool recognises(tdb_text contents) {
    const tdb_text head = {contents.start, tdb_smaller(contents.length, 64)};
    return tdb_is_deflated(contents) ||
           (head.length > 0 && ((uint8_t)head.start[0] & 0xF0) == 0x80 &&
            (tdb_text_contains(head, "\xA9solutions") || tdb_text_contains(head, "\xA7library")));
}

TDB_PRINTF(2) static bool exists(const tdb_host *host, const char *format, ...) {
    tdb_path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return host->inspect(host->context, path.text) == TDB_PATH_FILE;
}

/* Whether the library would open another master in its place: the packed twin, the lazy one, or the
 * one in the arch's own folder. */
static bool is_outranked(const tdb_source_file *file) {
    const char *name = tdb_path_name(file->path);
    const int folder = (int)(name - file->path);
    const tdb_text arch = arch_in_name(name);
    bool is_so = exists(file->host, "%s" PACKED, file->path);
    for (int packed = 0; packed < 2 && arch.length > 0; packed++) {
        const char *ending = packed ? ".dat" PACKED : ".dat";
        is_so |= exists(file->host, "%.*s%.*s/" LAZY_STEM "%.*s%s", folder, file->path,
                        TDB_SHOWN(arch), TDB_SHOWN(arch), ending);
        is_so |= !tdb_text_starts_with(tdb_text_of(name), LAZY_STEM) &&
                 exists(file->host, "%.*s" LAZY_STEM "%.*s%s", folder, file->path, TDB_SHOWN(arch),
                        ending);
    }
    return is_so;
}

static tdb_status read_contents(const tdb_tree_root *root, tdb_text contents) {
    tdb_buffer unpacked = {0};
    tdb_status status = TDB_OK;
    if (tdb_is_deflated(contents)) {
        status = tdb_inflate(contents, &unpacked, root->file->error);
        contents = tdb_buffer_text(&unpacked);
    }
    status = status == TDB_OK ? tdb_read_dat_tree(root, contents) : status;
    tdb_buffer_free(&unpacked);
    if (status != TDB_OK) {
        tdb_builder_free(root->file->builder);
        tdb_builder_free(root->file->referrals);
    }
    return status;
}

static tdb_status read_path(const tdb_tree_root *root, const char *path) {
    const tdb_source_file *file = root->file;
    tdb_text contents;
    TDB_TRY(tdb_host_map(file->host, path, &contents, file->error));
    const tdb_status status = read_contents(root, contents);
    tdb_host_unmap(file->host, contents);
    return tdb_blame(status, file->error, path, 0);
}

/* The packed file wins, and the plain one serves if that is missing or damaged. */
static tdb_status read_either(const tdb_tree_root *root, const char *plain) {
    const tdb_source_file *file = root->file;
    tdb_path packed;
    snprintf(packed.text, sizeof packed.text, "%.4000s" PACKED, plain);
    const bool has_plain = exists(file->host, "%s", plain);
    if (!exists(file->host, "%s", packed.text)) {
        return has_plain ? read_path(root, plain)
                         : tdb_blame(TDB_FAIL(file->error, TDB_ERROR_INPUT, "the file is missing"),
                                     file->error, plain, 0);
    }
    const tdb_status status = read_path(root, packed.text);
    if (status != TDB_ERROR_INPUT || !has_plain) {
        return status;
    }
    tdb_findings_add(file->findings, &damaged_twin, packed.text, 0,
                     "%s, so the plain file beside it serves", file->error->message);
    return read_path(root, plain);
}

/* Leaves a table that tells the questions which reach the file. */
static tdb_status fail_visibly(const tdb_tree_root *root, tdb_status status) {
    tdb_error *error = root->file->error;
    if ((status != TDB_ERROR_INPUT && status != TDB_ERROR_LIMIT) || root->arch.length == 0) {
        return status;
    }
    const tdb_error cause = *error;
    TDB_TRY(tdb_add_unreadable(root, cause.message, error));
    if (status == TDB_ERROR_LIMIT) {
        return status;
    }
    const bool is_classic = root->referrer ? root->referrer->header.is_classic : root->is_classic;
    snprintf(error->message, sizeof error->message, "%.600s. %s. Install the package again",
             cause.message, tdb_describe_loss(root->referrer == NULL, is_classic));
    return status;
}

static tdb_status read_master(const tdb_source_file *file) {
    if (!file->is_named && is_outranked(file)) {
        return TDB_OK;
    }
    tdb_path plain;
    tdb_text_copy(without_ending(tdb_text_of(file->path), PACKED), plain.text, sizeof plain.text);
    tdb_tree_root root = {file, tdb_path_name(plain.text), .arch = arch_in_name(file->path)};
    root.is_classic = tdb_find_release(file->host, file->path, &root.place);
    return fail_visibly(&root, file->is_named ? read_contents(&root, file->contents)
                                              : read_either(&root, plain.text));
}

static tdb_status read_referred(const tdb_source_file *file) {
    tdb_logic_table referrer;
    TDB_TRY(tdb_logic_table_open(file->referrer, &referrer, file->error));
    const tdb_table_info *info = &file->referrer->info;
    const tdb_tree_root root = {file, info->origin, tdb_text_of(info->arch), .referrer = &referrer};
    return fail_visibly(&root, read_either(&root, file->path));
}

static bool gave(const tdb_table *table) {
    return tdb_table_part(table, TDB_PART_PLACE).size > 0;
}

const tdb_master_tools tdb_hipblaslt_masters = {is_master, recognises, read_master, read_referred,
                                                gave};
