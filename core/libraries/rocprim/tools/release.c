/* Reads the archs and GPUs of config_types.hpp. */
#include "libraries/rocprim/tools/release.h"

#include "libraries/rocprim/lookup/table.h"
#include "support/tokens.h"

#define FILE_NAME TDB_RELEASE_TABLE ".hpp"

enum {
    MAX_NAMES = 512
};

typedef struct {
    tdb_text names[MAX_NAMES];
    tdb_text generations[MAX_NAMES];
    bool awaits_generation[MAX_NAMES];
    size_t count;
} release;

/* rocRAND, in the same checkout, has a file of this name with an enum of this name. */
bool tdb_release_recognises(tdb_text contents) {
    return tdb_text_contains(contents, "enum class target_arch") &&
           !tdb_text_contains(contents, "namespace rocrand");
}

static tdb_status read_enumerators(tdb_tokens *tokens, release *found, tdb_error *error) {
    while (!tdb_tokens_ended(tokens) && !tdb_tokens_at(tokens, '}') &&
           !tdb_tokens_at(tokens, ';')) {
        const bool precedes_name = tdb_tokens_at(tokens, '{') || tdb_tokens_at(tokens, ',');
        tdb_tokens_next(tokens);
        if (!precedes_name || tokens->kind != TDB_TOKEN_WORD ||
            tdb_text_names(tokens->text, "invalid unknown")) {
            continue;
        }
        if (found->count == MAX_NAMES) {
            return TDB_FAIL(error, TDB_ERROR_LIMIT,
                            "there are more than the limit of %d archs and GPUs", MAX_NAMES);
        }
        found->names[found->count++] = tokens->text;
    }
    return tdb_tokens_ended(tokens) ? tdb_tokens_unexpected(tokens, "'}'", error) : TDB_OK;
}

/* `case target_arch::gfx900: case target_arch::gfx906: return gen::gcn5;` */
static void note_name(release *found, tdb_cpp_name name, bool is_case) {
    for (size_t position = 0; position < found->count; position++) {
        if (is_case) {
            found->awaits_generation[position] |= tdb_text_equal(found->names[position], name.name);
        } else if (found->awaits_generation[position]) {
            found->awaits_generation[position] = false;
            found->generations[position] =
                tdb_text_is(name.scope, "gen") ? name.name : found->generations[position];
        }
    }
}

static tdb_status parse(tdb_tokens *tokens, release *found, tdb_error *error) {
    while (!tdb_tokens_ended(tokens)) {
        const bool is_case = tdb_tokens_at_word(tokens, "case");
        tdb_cpp_name name = {0};
        if (tdb_tokens_accept_word(tokens, "enum") && tdb_tokens_accept_word(tokens, "class")) {
            TDB_TRY(tdb_text_names(tokens->text, "target_arch gpu")
                        ? read_enumerators(tokens, found, error)
                        : TDB_OK);
        } else if (tdb_tokens_accept_word(tokens, "case") ||
                   tdb_tokens_accept_word(tokens, "return")) {
            tdb_tokens_take_name(tokens, &name, NULL);
            note_name(found, name, is_case);
        } else {
            tdb_tokens_next(tokens);
        }
    }
    return TDB_OK;
}

static tdb_status store(const tdb_source_file *file, release *found, tdb_arena *arena) {
    for (size_t position = 0; position < found->count; position++) {
        tdb_buffer entry = {0};
        tdb_buffer_add_text(&entry, found->names[position]);
        tdb_buffer_add_string(&entry, found->generations[position].length > 0 ? " " : "");
        tdb_buffer_add_text(&entry, found->generations[position]);
        const char *text = tdb_arena_take(arena, &entry);
        TDB_TRY(text != NULL ? TDB_OK : TDB_FAIL_MEMORY(file->error));
        found->names[position] = tdb_text_of(text);
    }
    const tdb_table_draft draft = {.info = {.library = TDB_ROCPRIM,
                                            .name = TDB_RELEASE_TABLE,
                                            .origin = FILE_NAME,
                                            .config_count = (uint32_t)found->count},
                                   .configs = found->names};
    return tdb_builder_add(file->builder, &draft, file->error);
}

tdb_status tdb_release_read(const tdb_source_file *file) {
    tdb_arena arena = {0};
    tdb_tokens tokens = tdb_tokens_start(file->contents);
    release *found = TDB_NEW(&arena, release, 1);
    tdb_status status =
        found != NULL ? parse(&tokens, found, file->error) : TDB_FAIL_MEMORY(file->error);
    status = tdb_blame(status, file->error, file->path, tokens.line);
    status = status == TDB_OK ? store(file, found, &arena) : status;
    tdb_arena_free(&arena);
    return status;
}

static tdb_status read_if_there(tdb_source_file file) {
    if (file.host->inspect(file.host->context, file.path) != TDB_PATH_FILE) {
        return TDB_OK;
    }
    TDB_TRY(tdb_host_map(file.host, file.path, &file.contents, file.error));
    const tdb_status status =
        tdb_release_recognises(file.contents) ? tdb_release_read(&file) : TDB_OK;
    tdb_host_unmap(file.host, file.contents);
    return status;
}

tdb_status tdb_release_read_beside(const tdb_source_file *header) {
    if (tdb_text_contains(tdb_text_of(header->origin), "detail/config/")) {
        return TDB_OK;
    }
    static const char *const places[] = {"../../", ""};
    const size_t before = tdb_builder_count(header->builder);
    tdb_status status = TDB_OK;
    for (size_t place = 0; status == TDB_OK && place < TDB_COUNT(places) &&
                           tdb_builder_count(header->builder) == before;
         place++) {
        tdb_source_file file = *header;
        tdb_buffer path = {0};
        tdb_buffer_add(&path, header->path, (size_t)(tdb_path_name(header->path) - header->path));
        tdb_buffer_format(&path, "%s" FILE_NAME, places[place]);
        file.path = path.bytes;
        status = path.failed ? TDB_FAIL_MEMORY(header->error) : read_if_there(file);
        tdb_buffer_free(&path);
    }
    return status;
}
