/* Finds the sections, arrays and key rows of an .inc file. */
#include "libraries/rocmlir/tools/outline.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MAX_GUARD_DEPTH = 16,
    NAME_SIZE = 512,
};

typedef struct {
    tdb_tokens tokens;
    tdb_inc_outline *outline;
    tdb_text guards[MAX_GUARD_DEPTH + 1];
    size_t depth;
    tdb_cpp_name last_name;
    tdb_cpp_name array_name; /* the name before the latest '[' of this statement */
    bool after_colon;
    bool after_equals;
    tdb_error *error;
} outliner;

tdb_text tdb_inc_guard(const tdb_tokens *tokens) {
    tdb_text guard = tdb_text_of("");
    if (tokens->kind != TDB_TOKEN_DIRECTIVE) {
        return guard;
    }
    tdb_tokens words = tdb_tokens_start(tokens->text);
    if (!tdb_text_is(words.text, "ifdef") && !tdb_text_is(words.text, "if")) {
        return guard;
    }
    for (; words.kind != TDB_TOKEN_END; tdb_tokens_next(&words)) {
        guard = words.kind == TDB_TOKEN_WORD ? words.text : guard;
    }
    return guard;
}

static tdb_text spell_name(tdb_cpp_name name, char storage[NAME_SIZE]) {
    snprintf(storage, NAME_SIZE, "%.*s%s%.*s", (int)name.scope.length, name.scope.start,
             name.scope.length > 0 ? "::" : "", (int)name.name.length, name.name.start);
    return tdb_text_of(storage);
}

static tdb_inc_item current_item(const outliner *reader) {
    return (tdb_inc_item){reader->tokens, reader->guards[reader->depth], reader->tokens.text,
                          reader->last_name.name};
}

static tdb_status note_item(const outliner *reader, tdb_buffer *items) {
    const tdb_inc_item item = current_item(reader);
    tdb_buffer_add(items, &item, sizeof item);
    return tdb_buffer_status(items, reader->error);
}

static bool opens_dead_code(const tdb_tokens *directive) {
    tdb_tokens words = tdb_tokens_start(directive->text);
    return tdb_tokens_accept_word(&words, "if") && tdb_text_is(words.text, "0");
}

/* Stops at the #else or #endif of the current #if, or at the end. */
static void skip_dead_code(tdb_tokens *tokens) {
    for (size_t depth = 1;
         depth > 0 && tokens->kind != TDB_TOKEN_END && tokens->kind != TDB_TOKEN_BROKEN;) {
        tdb_tokens_next(tokens);
        const tdb_text directive =
            tokens->kind == TDB_TOKEN_DIRECTIVE ? tdb_text_trim(tokens->text) : tdb_text_of("");
        depth += tdb_text_starts_with(directive, "if");
        depth -= tdb_text_starts_with(directive, "endif") ||
                 (depth == 1 && tdb_text_starts_with(directive, "el"));
    }
}

static tdb_status follow_directive(outliner *reader) {
    const tdb_text directive = tdb_text_trim(reader->tokens.text);
    if (tdb_text_starts_with(directive, "endif") && reader->depth > 0) {
        TDB_TRY(note_item(reader, &reader->outline->ends));
        reader->depth--;
    } else if (tdb_text_starts_with(directive, "if")) {
        if (reader->depth == MAX_GUARD_DEPTH) {
            return TDB_FAIL(reader->error, TDB_ERROR_LIMIT,
                            "#if is nested deeper than the limit of %d", MAX_GUARD_DEPTH);
        }
        reader->guards[++reader->depth] = tdb_inc_guard(&reader->tokens);
        if (opens_dead_code(&reader->tokens)) {
            reader->guards[reader->depth] = reader->guards[reader->depth - 1];
            skip_dead_code(&reader->tokens);
            reader->depth -= tdb_text_starts_with(tdb_text_trim(reader->tokens.text), "endif");
        }
    }
    return TDB_OK;
}

/* Stops at the brace that closes the current one. */
static tdb_status skip_braces(tdb_tokens *tokens, tdb_error *error) {
    for (size_t depth = 1; depth > 0;) {
        tdb_tokens_next(tokens);
        if (tokens->kind == TDB_TOKEN_END || tokens->kind == TDB_TOKEN_BROKEN ||
            tokens->kind == TDB_TOKEN_DIRECTIVE) {
            return tdb_tokens_unexpected(tokens, "'}'", error);
        }
        depth += tdb_tokens_at(tokens, '{');
        depth -= tdb_tokens_at(tokens, '}');
    }
    return TDB_OK;
}

static tdb_status note_array(outliner *reader, const tdb_inc_item *item) {
    tdb_inc_outline *outline = reader->outline;
    uint32_t number = 0;
    char storage[NAME_SIZE];
    const tdb_text name = spell_name(reader->array_name, storage);
    TDB_TRY(tdb_names_add(&outline->array_names, name, &number, reader->error));
    if (number < TDB_ITEM_COUNT(tdb_inc_item, outline->arrays)) {
        return TDB_FAIL(reader->error, TDB_ERROR_INPUT,
                        "array %.*s is defined again; line %" PRIu64 " has it too", TDB_SHOWN(name),
                        TDB_ITEMS(tdb_inc_item, outline->arrays)[number].start.line);
    }
    tdb_buffer_add(&outline->arrays, item, sizeof *item);
    return tdb_buffer_status(&outline->arrays, reader->error);
}

static tdb_status note_braces(outliner *reader) {
    tdb_inc_item item = current_item(reader);
    TDB_TRY(skip_braces(&reader->tokens, reader->error));
    item.whole.length = (size_t)(reader->tokens.text.start - item.whole.start) + 1;
    if (reader->after_equals && reader->array_name.name.length > 0) {
        return tdb_blame(note_array(reader, &item), reader->error, reader->outline->path,
                         item.start.line);
    }
    tdb_buffer *rows = &reader->outline->rows;
    if (TDB_ITEM_COUNT(tdb_inc_item, *rows) == TDB_MAX_INC_ROWS) {
        return TDB_FAIL(reader->error, TDB_ERROR_LIMIT,
                        "the file has more than the limit of %d keys", TDB_MAX_INC_ROWS);
    }
    tdb_buffer_add(rows, &item, sizeof item);
    return tdb_buffer_status(rows, reader->error);
}

static tdb_status follow_token(outliner *reader) {
    const tdb_tokens *tokens = &reader->tokens;
    if (tokens->kind == TDB_TOKEN_BROKEN) {
        return tdb_tokens_unexpected(tokens, "", reader->error);
    }
    if (tokens->kind == TDB_TOKEN_DIRECTIVE) {
        TDB_TRY(follow_directive(reader));
    } else if (tokens->kind == TDB_TOKEN_WORD && reader->after_equals) {
        TDB_TRY(note_item(reader, &reader->outline->constants));
    } else if (tokens->kind == TDB_TOKEN_WORD) {
        reader->last_name = (tdb_cpp_name){reader->after_colon && reader->last_name.name.start
                                               ? reader->last_name.name
                                               : tdb_text_of(""),
                                           tokens->text};
    } else if (tdb_tokens_at(tokens, '[')) {
        reader->array_name = reader->last_name;
    } else if (tdb_tokens_at(tokens, ';')) {
        reader->array_name.name.length = 0;
    } else if (tdb_tokens_at(tokens, '{')) {
        TDB_TRY(note_braces(reader));
    }
    reader->after_colon = tdb_tokens_at(tokens, ':');
    reader->after_equals = tdb_tokens_at(tokens, '=');
    return TDB_OK;
}

tdb_status tdb_inc_outline_read(const char *path, tdb_text contents, tdb_inc_outline *outline,
                                tdb_error *error) {
    if (contents.length > TDB_MAX_SOURCE_BYTES) {
        return TDB_FAIL(error, TDB_ERROR_LIMIT, "the file is larger than the limit of 64 MiB");
    }
    outline->path = path;
    outliner reader = {tdb_tokens_start(contents), outline, {tdb_text_of("")}, .error = error};
    for (; reader.tokens.kind != TDB_TOKEN_END; tdb_tokens_next(&reader.tokens)) {
        const tdb_status status = follow_token(&reader);
        TDB_TRY(tdb_blame(status, error, path, reader.tokens.line));
    }
    if (reader.depth > 0) {
        return tdb_blame(tdb_tokens_unexpected(&reader.tokens, "#endif", error), error, path,
                         reader.tokens.line);
    }
    return TDB_OK;
}

void tdb_inc_outline_free(tdb_inc_outline *outline) {
    tdb_names_free(&outline->array_names);
    tdb_buffer_free(&outline->arrays);
    tdb_buffer_free(&outline->rows);
    tdb_buffer_free(&outline->constants);
    tdb_buffer_free(&outline->ends);
}

tdb_status tdb_inc_take_array(const tdb_inc_outline *outline, tdb_tokens *row, uint32_t *array,
                              tdb_error *error) {
    tdb_cpp_name parts;
    char storage[NAME_SIZE];
    TDB_TRY(tdb_tokens_take_name(row, &parts, error));
    const tdb_text name = spell_name(parts, storage);
    *array = tdb_names_find(&outline->array_names, name);
    if (*array == TDB_NO_NAME) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "this row names array %.*s, which the file lacks",
                        TDB_SHOWN(name));
    }
    return TDB_OK;
}

const tdb_inc_item *tdb_inc_find_constant(const tdb_inc_outline *outline, uint32_t array,
                                          tdb_text name) {
    const tdb_text home = tdb_home_of(&TDB_ITEMS(tdb_inc_item, outline->arrays)[array]);
    for (size_t position = 0; position < TDB_ITEM_COUNT(tdb_inc_item, outline->constants);
         position++) {
        const tdb_inc_item *constant = &TDB_ITEMS(tdb_inc_item, outline->constants)[position];
        if (tdb_text_equal(constant->name, name) && tdb_text_equal(tdb_home_of(constant), home)) {
            return constant;
        }
    }
    return NULL;
}

static tdb_status read_elements(tdb_tokens *tokens, tdb_inc_element_reader read, void *state,
                                tdb_error *error) {
    tdb_tokens_next(tokens);
    while (!tdb_tokens_at(tokens, '}')) {
        TDB_TRY(read(state, tokens, error));
        if (!tdb_tokens_accept(tokens, ',') && !tdb_tokens_at(tokens, '}')) {
            return tdb_tokens_unexpected(tokens, "',' or '}'", error);
        }
    }
    return TDB_OK;
}

tdb_status tdb_inc_read_array(const tdb_inc_outline *outline, uint32_t array,
                              tdb_inc_element_reader read, void *state, tdb_error *error) {
    tdb_tokens tokens = TDB_ITEMS(tdb_inc_item, outline->arrays)[array].start;
    const tdb_status status = read_elements(&tokens, read, state, error);
    return tdb_blame(status, error, outline->path, tokens.line);
}
