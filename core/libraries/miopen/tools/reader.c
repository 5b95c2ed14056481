/* Reads a file's records, and what its name says of GPU and version. */
#include "libraries/miopen/tools/reader.h"

#include <stdio.h>

#include "libraries/keyed/tools/draft.h"
#include "libraries/miopen/lookup/files.h"
#include "libraries/miopen/lookup/records.h"
#include "libraries/miopen/tools/problems.h"
#include "support/folder.h"
#include "support/lines.h"

enum {
    NAME_SIZE = 256,
    HEAD_BYTES = 4096,
    MAX_RECORD_BYTES = 64 << 10,
};

static const tdb_finding_kind ignored_line = {
    "ignored-line", TDB_SEVERITY_WARNING, "A record is one line: KEY=SOLVER:VALUES;SOLVER:VALUES.",
    false};
static const tdb_finding_kind not_as_read = {
    "not-as-read", TDB_SEVERITY_WARNING,
    "`tunedb export --format miopen` writes the records as MIOpen reads them.", false};
static const tdb_finding_kind stale_version = {
    "stale-version", TDB_SEVERITY_WARNING,
    "Tune again, or rename the file if you trust its records under this version.", false};

typedef struct {
    const tdb_source_file *file;
    tdb_keyed_draft draft;
    uint32_t line;
    uint32_t row_count;
    bool has_told_of_marks;
} reader;

/* False for a name that is none of the four kinds'. */
static bool read_flags(tdb_text name, uint32_t *flags) {
    static const char *const endings[] = {".fdb.txt", ".db.txt", ".ufdb.txt", ".udb.txt"};
    for (*flags = 0; *flags < TDB_COUNT(endings); ++*flags) {
        if (tdb_text_ends_with(name, endings[*flags])) {
            return tdb_text_starts_with(name, "gfx");
        }
    }
    return false;
}

static bool is_unreadable_kind(tdb_text name) {
    return tdb_text_starts_with(name, "gfx") &&
           (tdb_text_ends_with(name, "db.txt.bz2") || tdb_text_ends_with(name, ".db.bz2") ||
            tdb_text_ends_with(name, ".db") || tdb_text_ends_with(name, ".udb"));
}

bool tdb_miopen_wants(const char *path) {
    uint32_t flags = 0;
    return read_flags(tdb_plain_name(path), &flags) || is_unreadable_kind(tdb_plain_name(path));
}

bool tdb_miopen_claims(const tdb_source_file *file) {
    tdb_text head = {file->contents.start, tdb_smaller(file->contents.length, HEAD_BYTES)};
    tdb_text line = tdb_take_line(&head);
    const tdb_text key = tdb_text_take(&line, '=');
    tdb_miopen_conv conv;
    return tdb_miopen_wants(file->path) ||
           (file->is_named && tdb_text_contains(line, ":") &&
            (tdb_miopen_read_key(key, &conv) || tdb_text_contains(key, "xNCHWx")));
}

static tdb_status refuse(const tdb_source_file *file) {
    const tdb_text name = tdb_plain_name(file->path);
    if (tdb_text_ends_with(name, ".txt.bz2")) {
        return TDB_FAIL(file->error, TDB_ERROR_UNSUPPORTED,
                        "tunedb does not unpack bzip2. Run `bzip2 -dk` on MIOpen's .txt.bz2 files "
                        "and give the .txt files, or give an installed share/miopen/db");
    }
    if (is_unreadable_kind(name)) {
        return TDB_FAIL(
            file->error, TDB_ERROR_UNSUPPORTED,
            "this is MIOpen's perf-db for SQLite, which tunedb does not read. Give the "
            ".db.txt that MIOpen's build makes of it, from an installed share/miopen/db");
    }
    return TDB_FAIL(
        file->error, TDB_ERROR_INPUT,
        "these are MIOpen's records, and only a file's name tells their GPU. Name it as "
        "MIOpen does, such as gfx942130.HIP.fdb.txt");
}

/* The table's configs are the names of all its solvers, and a row's is its first. */
static tdb_status list_solvers(reader *state, tdb_text items, uint16_t *first, size_t *count) {
    const bool is_perf = (state->draft.flags & TDB_MIOPEN_IS_PERF) != 0;
    tdb_miopen_item item;
    for (*count = 0; tdb_miopen_take_item(&items, &item); ++*count) {
        uint16_t number = 0;
        TDB_TRY(tdb_draft_config(&state->draft, is_perf ? item.id : tdb_miopen_solver_of(item),
                                 &number, state->file->error));
        *first = *count == 0 ? number : *first;
    }
    return *count <= TDB_MIOPEN_MAX_ITEMS
               ? TDB_OK
               : TDB_FAIL(state->file->error, TDB_ERROR_LIMIT,
                          "the record has more than the limit of %d solvers", TDB_MIOPEN_MAX_ITEMS);
}

static bool has_timing(tdb_text items) {
    tdb_miopen_item item;
    tdb_miopen_timing timing;
    while (tdb_miopen_take_item(&items, &item)) {
        if (tdb_miopen_read_timing(item, &timing)) {
            return true;
        }
    }
    return false;
}

static tdb_status read_record(reader *state, tdb_text line) {
    const tdb_source_file *file = state->file;
    const bool is_perf = (state->draft.flags & TDB_MIOPEN_IS_PERF) != 0;
    tdb_text items = line;
    const tdb_text key = tdb_text_take(&items, '=');
    tdb_keyed_row row = {.number = state->row_count, .line = state->line};
    tdb_miopen_conv conv;
    size_t count = 0;
    if (line.length > MAX_RECORD_BYTES) {
        return TDB_FAIL(file->error, TDB_ERROR_LIMIT, "the line is past the limit of 64 KiB");
    }
    TDB_TRY(key.length > 0 ? list_solvers(state, items, &row.config, &count) : TDB_OK);
    if (count == 0) {
        tdb_findings_add(file->findings, &ignored_line, file->path, state->line,
                         "MIOpen passes over the line, which has no key or no solver");
        return TDB_OK;
    }
    if (!tdb_is_digit(key.start[0]) || !(is_perf || has_timing(items))) {
        tdb_findings_add(file->findings, &ignored_line, file->path, state->line,
                         "the record is of no use, as its key or all of its items are malformed");
    }
    tdb_miopen_place_key(key, is_perf, &row);
    row.kind = !is_perf && tdb_miopen_read_key(key, &conv) ? tdb_miopen_class_of(&conv)
                                                           : TDB_MIOPEN_NO_CLASS;
    state->row_count++;
    return tdb_draft_row(&state->draft, row, line, file->error);
}

static tdb_status read_records(reader *state) {
    const tdb_source_file *file = state->file;
    TDB_TRY(tdb_require_text(file->contents, file->error));
    for (tdb_text rest = file->contents; rest.length > 0;) {
        const tdb_text whole = tdb_take_line(&rest);
        const tdb_text line = tdb_text_trim(whole);
        state->line++;
        if (line.length == 0) {
            continue;
        }
        if (!state->has_told_of_marks &&
            (line.start != whole.start || rest.start > whole.start + whole.length + 1)) {
            state->has_told_of_marks = true;
            tdb_findings_add(file->findings, &not_as_read, file->path, state->line,
                             "MIOpen would take the line's carriage return, first blank or "
                             "byte-order mark for a part of its record");
        }
        TDB_TRY(tdb_blame(read_record(state, line), file->error, file->path, state->line));
    }
    return TDB_OK;
}

static void add_version_part(tdb_text header, const char *part, tdb_buffer *version) {
    char name[64];
    snprintf(name, sizeof name, "#define MIOPEN_VERSION_%s ", part);
    tdb_text rest = tdb_text_from(
        header, tdb_smaller(tdb_text_find(header, name) + strlen(name), header.length));
    rest = tdb_take_line(&rest);
    tdb_buffer_add_string(version, version->size > 0 ? "_" : "");
    tdb_buffer_add_text(version, tdb_text_trim(rest));
}

/* From the header of an installation among the sources. Adds nothing when there is none. */
static void find_installed_version(const tdb_source_file *file, tdb_buffer *version) {
    static const char *const parts[] = {"MAJOR", "MINOR", "PATCH", "TWEAK"};
    const tdb_surroundings *around = &file->surroundings;
    for (size_t try = 0; version->size == 0 && try < 2 * around->source_count; try++) {
        tdb_path path;
        tdb_text header;
        snprintf(path.text, sizeof path.text, "%.4000s%s/include/miopen/version.h",
                 around->sources[try / 2], try % 2 == 0 ? "" : "/../../..");
        if (file->host->inspect(file->host->context, path.text) != TDB_PATH_FILE ||
            tdb_host_map(file->host, path.text, &header, &(tdb_error){0}) != TDB_OK) {
            continue;
        }
        for (size_t part = 0; part < TDB_COUNT(parts); part++) {
            add_version_part(header, parts[part], version);
        }
        tdb_host_unmap(file->host, header);
    }
}

/* "gfx942130.HIP.3_3_0_abc.ufdb.txt". */
static tdb_status read_version(reader *state, tdb_text name) {
    const tdb_source_file *file = state->file;
    tdb_buffer installed = {0};
    tdb_text_take(&name, '.');
    tdb_text_take(&name, '.');
    const tdb_text version = {
        name.start, tdb_smaller(tdb_text_find(name, ".ufdb.txt"), tdb_text_find(name, ".udb.txt"))};
    tdb_draft_heading(&state->draft, version);
    find_installed_version(file, &installed);
    if (installed.size > 0 && !tdb_text_equal(version, tdb_buffer_text(&installed))) {
        state->draft.flags |= TDB_MIOPEN_IS_STALE;
        tdb_findings_add(file->findings, &stale_version, file->path, 0,
                         "the installed MIOpen is %.80s, and does not read this version's file",
                         installed.bytes);
    }
    const tdb_status status = tdb_buffer_status(&installed, file->error);
    tdb_buffer_free(&installed);
    return status;
}

/* A name in decimal has HIP's count, and so has any of a GPU before RDNA. */
static uint32_t count_cus(const char *name, const char *arch, uint32_t count) {
    const bool is_decimal = name[strlen(arch)] == '_';
    return count * (is_decimal ? tdb_cus_per_multiprocessor(tdb_arch_find(arch)) : 1);
}

static bool is_out_of_place(const tdb_source_file *file, uint32_t flags) {
    return file->place.role != NULL &&
           tdb_same(file->place.role, TDB_MIOPEN_USER_ROLE) != ((flags & TDB_MIOPEN_IS_USERS) != 0);
}

/* A file of an arch that is not asked about gets a table with no rows, as some have 100 MB. */
tdb_status tdb_miopen_read(const tdb_source_file *file) {
    static const char *const kinds[] = {"find-db", "perf-db", "user find-db", "user perf-db"};
    reader state = {.file = file};
    char name[NAME_SIZE];
    char arch[16];
    uint32_t count = 0;
    tdb_text_copy(tdb_plain_name(file->path), name, sizeof name);
    tdb_text_copy(tdb_miopen_read_base(name, &count), arch, sizeof arch);
    const bool is_asked = file->is_named || file->arch == NULL || tdb_same(file->arch, arch);
    if (!read_flags(tdb_text_of(name), &state.draft.flags) || count == 0) {
        return is_asked ? refuse(file) : TDB_OK;
    }
    const uint32_t kind = state.draft.flags;
    if (is_out_of_place(file, kind)) {
        return TDB_OK;
    }
    tdb_status status = TDB_OK;
    if ((kind & TDB_MIOPEN_IS_USERS) != 0) {
        status = read_version(&state, tdb_text_of(name));
    } else {
        tdb_draft_heading(&state.draft, tdb_text_of(""));
    }
    const tdb_table_info info = {.library = "miopen",
                                 .name = name,
                                 .arch = arch,
                                 .operation = "conv",
                                 .type = "f16",
                                 .variant = kinds[kind],
                                 .cus = count_cus(name, arch, count)};
    return tdb_draft_end(&state.draft, status == TDB_OK && is_asked ? read_records(&state) : status,
                         info, file);
}
