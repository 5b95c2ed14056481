/* Splits C++ into tokens. */
#include "support/tokens.h"

static bool is_word_letter(char letter) {
    return tdb_is_alphanumeric(letter) || letter == '_';
}

static void advance(tdb_tokens *tokens, size_t length) {
    const tdb_text rest = tokens->rest;
    for (size_t offset = 0; offset < length; offset++) {
        const bool lone_return = rest.start[offset] == '\r' &&
                                 (offset + 1 == rest.length || rest.start[offset + 1] != '\n');
        tokens->rest_line += rest.start[offset] == '\n' || lone_return;
    }
    tokens->rest = tdb_text_from(rest, length);
}

static size_t length_before(tdb_text text, const char *stops) {
    size_t length = 0;
    while (length < text.length && strchr(stops, text.start[length]) == NULL) {
        length++;
    }
    return length;
}

/* Returns false at a comment that never ends. */
static bool skip_blanks_and_comments(tdb_tokens *tokens) {
    for (;;) {
        advance(tokens, (size_t)(tdb_text_trim(tokens->rest).start - tokens->rest.start));
        if (tdb_text_starts_with(tokens->rest, "//")) {
            advance(tokens, length_before(tokens->rest, "\r\n"));
        } else if (tdb_text_starts_with(tokens->rest, "/*")) {
            const size_t end = 2 + tdb_text_find(tdb_text_from(tokens->rest, 2), "*/");
            if (end == tokens->rest.length) {
                return false;
            }
            advance(tokens, end + 2);
        } else {
            return true;
        }
    }
}

static void emit(tdb_tokens *tokens, tdb_token_kind kind, tdb_text text, size_t length) {
    tokens->kind = kind;
    tokens->text = text;
    advance(tokens, length);
}

static void scan_string(tdb_tokens *tokens) {
    const tdb_text rest = tokens->rest;
    size_t end = 1;
    while (end < rest.length && strchr("\"\r\n", rest.start[end]) == NULL) {
        end += rest.start[end] == '\\' ? 2 : 1;
    }
    if (end < rest.length && rest.start[end] == '"') {
        emit(tokens, TDB_TOKEN_STRING, (tdb_text){rest.start + 1, end - 1}, end + 1);
    } else {
        emit(tokens, TDB_TOKEN_BROKEN, rest, rest.length);
    }
}

static void scan_word(tdb_tokens *tokens) {
    tdb_text word = {tokens->rest.start, 1};
    while (word.length < tokens->rest.length && is_word_letter(word.start[word.length])) {
        word.length++;
    }
    emit(tokens, TDB_TOKEN_WORD, word, word.length);
}

static size_t directive_length(tdb_text text) {
    size_t length = length_before(text, "/\r\n");
    while (length + 1 < text.length && text.start[length] == '/' &&
           strchr("/*", text.start[length + 1]) == NULL) {
        length += 1 + length_before(tdb_text_from(text, length + 1), "/\r\n");
    }
    return length;
}

void tdb_tokens_next(tdb_tokens *tokens) {
    const char *previous_end = tokens->rest.start;
    const bool whole = skip_blanks_and_comments(tokens);
    const tdb_text rest = tokens->rest;
    tokens->gap = (tdb_text){previous_end, (size_t)(rest.start - previous_end)};
    tokens->line = tokens->rest_line;
    if (!whole || rest.length == 0) {
        emit(tokens, whole ? TDB_TOKEN_END : TDB_TOKEN_BROKEN, rest, rest.length);
    } else if (rest.start[0] == '"') {
        scan_string(tokens);
    } else if (rest.start[0] == '#') {
        const size_t length = directive_length(rest);
        emit(tokens, TDB_TOKEN_DIRECTIVE, (tdb_text){rest.start + 1, length - 1}, length);
    } else if (is_word_letter(rest.start[0])) {
        scan_word(tokens);
    } else {
        emit(tokens, TDB_TOKEN_SYMBOL, (tdb_text){rest.start, 1}, 1);
    }
}

tdb_tokens tdb_tokens_start(tdb_text source) {
    /* Without its trailing blanks, so that no later trim has to pass over them again. */
    const tdb_text trimmed = tdb_text_trim(source);
    source.length = (size_t)(trimmed.start - source.start) + trimmed.length;
    tdb_tokens tokens = {.rest = source, .rest_line = 1};
    tdb_tokens_next(&tokens);
    return tokens;
}

bool tdb_tokens_at(const tdb_tokens *tokens, char symbol) {
    return tokens->kind == TDB_TOKEN_SYMBOL && tokens->text.start[0] == symbol;
}

bool tdb_tokens_accept(tdb_tokens *tokens, char symbol) {
    const bool found = tdb_tokens_at(tokens, symbol);
    if (found) {
        tdb_tokens_next(tokens);
    }
    return found;
}

bool tdb_tokens_at_word(const tdb_tokens *tokens, const char *word) {
    return tokens->kind == TDB_TOKEN_WORD && tdb_text_is(tokens->text, word);
}

bool tdb_tokens_accept_word(tdb_tokens *tokens, const char *word) {
    const bool found = tdb_tokens_at_word(tokens, word);
    if (found) {
        tdb_tokens_next(tokens);
    }
    return found;
}

tdb_status tdb_tokens_unexpected(const tdb_tokens *tokens, const char *what, tdb_error *error) {
    if (tokens->kind == TDB_TOKEN_END) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "expected %s, but the file ends here. Was it cut short?", what);
    }
    if (tokens->kind == TDB_TOKEN_BROKEN) {
        return TDB_FAIL(error, TDB_ERROR_INPUT, "a string or comment starts here and never ends");
    }
    return TDB_FAIL(error, TDB_ERROR_INPUT, "expected %s, found '%.*s'", what,
                    TDB_SHOWN(tokens->text));
}

tdb_status tdb_tokens_expect(tdb_tokens *tokens, char symbol, tdb_error *error) {
    const char quoted[] = {'\'', symbol, '\'', '\0'};
    return tdb_tokens_accept(tokens, symbol) ? TDB_OK
                                             : tdb_tokens_unexpected(tokens, quoted, error);
}

tdb_status tdb_tokens_take_number(tdb_tokens *tokens, uint64_t *value, tdb_error *error) {
    tdb_text digits = tokens->text;
    while (digits.length > 0 && strchr("uUlL", digits.start[digits.length - 1]) != NULL) {
        digits.length--;
    }
    const bool hexadecimal =
        tdb_text_starts_with(digits, "0x") || tdb_text_starts_with(digits, "0X");
    if (tokens->kind != TDB_TOKEN_WORD ||
        !tdb_text_to_unsigned(tdb_text_from(digits, hexadecimal ? 2 : 0), hexadecimal ? 16 : 10,
                              value)) {
        return tdb_tokens_unexpected(tokens, "a number", error);
    }
    tdb_tokens_next(tokens);
    return TDB_OK;
}

tdb_status tdb_tokens_take_name(tdb_tokens *tokens, tdb_cpp_name *name, tdb_error *error) {
    name->name = tdb_text_of("");
    if (tdb_tokens_accept(tokens, ':')) {
        TDB_TRY(tdb_tokens_expect(tokens, ':', error));
    }
    do {
        if (tokens->kind != TDB_TOKEN_WORD) {
            return tdb_tokens_unexpected(tokens, "a name", error);
        }
        *name = (tdb_cpp_name){name->name, tokens->text};
        tdb_tokens_next(tokens);
    } while (tdb_tokens_accept(tokens, ':') && tdb_tokens_expect(tokens, ':', NULL) == TDB_OK);
    return TDB_OK;
}

static tdb_status add_unescaped(tdb_text literal, tdb_buffer *value, tdb_error *error) {
    for (size_t offset = 0; offset < literal.length; offset++) {
        if (literal.start[offset] == '\\' && strchr("\\\"'?", literal.start[++offset]) == NULL) {
            return TDB_FAIL(error, TDB_ERROR_INPUT, "the escape '\\%c' has no place in a table",
                            literal.start[offset]);
        }
        tdb_buffer_add(value, literal.start + offset, 1);
    }
    return tdb_buffer_status(value, error);
}

tdb_status tdb_tokens_take_string(tdb_tokens *tokens, tdb_buffer *value, tdb_error *error) {
    if (tokens->kind != TDB_TOKEN_STRING) {
        return tdb_tokens_unexpected(tokens, "a quoted string", error);
    }
    while (tokens->kind == TDB_TOKEN_STRING) {
        TDB_TRY(add_unescaped(tokens->text, value, error));
        tdb_tokens_next(tokens);
    }
    return TDB_OK;
}
