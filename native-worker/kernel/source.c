/* Joins a kernel's source with the files that it includes. */
#include "kernel/source.h"

#include <inttypes.h>

#include "kernel/expression.h"
#include "support/lines.h"
#include "support/names.h"

enum {
    MAX_INCLUDE_DEPTH = 16,
    MAX_SOURCE_BYTES = 16 << 20,
};

typedef struct {
    const tdb_host *host;
    tdb_arena *arena;
    tdb_error *error;
    tdb_names included;
    tdb_buffer text;
    int depth;
    bool is_in_comment;
} source_reader;

static const char *existing_file(const tdb_host *host, tdb_buffer *path, tdb_arena *arena) {
    const bool exists = !path->failed && host->inspect(host->context, path->bytes) == TDB_PATH_FILE;
    const char *found = exists ? tdb_arena_copy(arena, tdb_buffer_text(path)) : NULL;
    tdb_buffer_free(path);
    return found;
}

const char *tdb_built_in_file(const tdb_host *host, const char *name, tdb_arena *arena) {
    tdb_buffer path = {0};
    tdb_buffer_format(&path, "%s/kernels/%s", host->share ? host->share : "", name);
    return existing_file(host, &path, arena);
}

static const char *find_file(const source_reader *reader, const char *beside, const char *name) {
    const char *found = NULL;
    if (beside != NULL) {
        tdb_buffer path = {0};
        tdb_buffer_add(&path, beside,
                       name[0] == '/' ? 0 : (size_t)(tdb_path_name(beside) - beside));
        tdb_buffer_add_string(&path, name);
        found = existing_file(reader->host, &path, reader->arena);
    }
    return found ? found : tdb_built_in_file(reader->host, name, reader->arena);
}

/* Makes a compiler's messages name the real place. The folder is left out, as it is hashed too. */
static void mark_line(source_reader *reader, const char *path, uint64_t number) {
    tdb_buffer_format(&reader->text, "#line %" PRIu64 " \"", number);
    for (const char *letter = tdb_path_name(path); *letter != '\0'; letter++) {
        const bool plain = tdb_is_name_letter(*letter) || *letter == '.' || *letter == '-';
        tdb_buffer_add_letter(&reader->text, (char)(plain ? *letter : '_'));
    }
    tdb_buffer_add_string(&reader->text, "\"\n");
}

/* What follows "#WORD" on such a line; else empty. */
static tdb_text directive_operand(tdb_text line, const char *word) {
    line = tdb_text_trim(line);
    const tdb_text rest = tdb_text_trim(tdb_text_from(line, line.length > 0));
    return tdb_text_starts_with(line, "#") && tdb_text_starts_with(rest, word)
               ? tdb_text_trim(tdb_text_from(rest, strlen(word)))
               : tdb_text_of("");
}

/* Whether a block comment is open at the end of the line. */
static bool ends_in_comment(tdb_text line, bool is_in_comment) {
    bool is_in_string = false;
    while (line.length > 0) {
        size_t length = 1;
        if (!is_in_string && tdb_text_starts_with(line, is_in_comment ? "*/" : "/*")) {
            is_in_comment = !is_in_comment;
            length = 2;
        } else if (!is_in_comment && !is_in_string && tdb_text_starts_with(line, "//")) {
            break;
        }
        is_in_string ^= !is_in_comment && line.start[0] == '"';
        line = tdb_text_from(line, length);
    }
    return is_in_comment;
}

static tdb_status include(source_reader *reader, const char *beside, tdb_text name);

static tdb_status read_line(void *state, const tdb_line *line) {
    source_reader *reader = state;
    tdb_text included =
        reader->is_in_comment ? tdb_text_of("") : directive_operand(line->text, "include");
    if (reader->text.size > MAX_SOURCE_BYTES) {
        return TDB_FAIL(reader->error, TDB_ERROR_LIMIT,
                        "the source is longer than the limit of %d MiB", MAX_SOURCE_BYTES >> 20);
    }
    if (tdb_text_starts_with(included, "\"") && !tdb_text_starts_with(included, "\"hip/")) {
        included = tdb_text_from(included, 1);
        TDB_TRY(include(reader, line->file, tdb_text_take(&included, '"')));
        mark_line(reader, line->file, line->number + 1);
        return TDB_OK;
    }
    reader->is_in_comment = ends_in_comment(line->text, reader->is_in_comment);
    if (!tdb_text_contains(included, "hip/hip_runtime.h") &&
        !tdb_text_is(directive_operand(line->text, "pragma"), "once")) {
        tdb_buffer_add_text(&reader->text, line->text);
    }
    tdb_buffer_add_letter(&reader->text, '\n');
    return TDB_OK;
}

static tdb_status include(source_reader *reader, const char *beside, tdb_text name) {
    const char *wanted = tdb_arena_copy(reader->arena, name);
    const char *path = wanted ? find_file(reader, beside, wanted) : NULL;
    if (path == NULL) {
        return TDB_FAIL(reader->error, TDB_ERROR_IO,
                        "%.*s is neither beside this file nor among the built-in kernels, in "
                        "%s/kernels",
                        TDB_SHOWN(name), reader->host->share ? reader->host->share : "");
    }
    if (reader->depth == MAX_INCLUDE_DEPTH) {
        return TDB_FAIL(reader->error, TDB_ERROR_LIMIT,
                        "includes are nested deeper than the limit of %d", MAX_INCLUDE_DEPTH);
    }
    bool is_new = false;
    TDB_TRY(tdb_names_add_new(&reader->included, tdb_text_of(path), &is_new, reader->error));
    if (!is_new) {
        return TDB_OK;
    }
    mark_line(reader, path, 1);
    reader->depth++;
    const tdb_status status = tdb_read_lines(reader->host, path, read_line, reader, reader->error);
    reader->depth--;
    return status;
}

tdb_status tdb_source_read(const tdb_host *host, const char *beside, const char *name,
                           tdb_arena *arena, const char **source, tdb_error *error) {
    source_reader reader = {host, arena, .error = error};
    tdb_status status = include(&reader, beside, tdb_text_of(name));
    *source = tdb_arena_copy(arena, tdb_buffer_text(&reader.text));
    if (status == TDB_OK && (reader.text.failed || *source == NULL)) {
        status = TDB_FAIL_MEMORY(error);
    }
    tdb_names_free(&reader.included);
    tdb_buffer_free(&reader.text);
    return status;
}

bool tdb_source_mentions(const char *source, const char *word) {
    for (const char *found = strstr(source, word); found != NULL; found = strstr(found + 1, word)) {
        if ((found == source || !tdb_is_name_letter(found[-1])) &&
            !tdb_is_name_letter(found[strlen(word)])) {
            return true;
        }
    }
    return false;
}
