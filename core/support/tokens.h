/* Splits generated C++ into tokens, so that readers do not depend on a formatter's line breaks. */
#ifndef TDB_SUPPORT_TOKENS_H
#define TDB_SUPPORT_TOKENS_H

#include "support/buffer.h"

/* Of a library's C++ file. */
#define TDB_MAX_SOURCE_BYTES ((size_t)64 << 20)

typedef enum {
    TDB_TOKEN_END,
    TDB_TOKEN_WORD,      /* an identifier or a number */
    TDB_TOKEN_STRING,    /* the text between the quotes */
    TDB_TOKEN_SYMBOL,    /* one character */
    TDB_TOKEN_DIRECTIVE, /* what follows a '#' on its line, up to any comment */
    TDB_TOKEN_BROKEN,    /* a string or comment that never ends */
} tdb_token_kind;

/* The current token and the text after it. A copy remembers a position. Comments are skipped. */
typedef struct {
    tdb_token_kind kind;
    tdb_text text;
    uint64_t line;
    tdb_text gap; /* the blanks and comments before it */
    tdb_text rest;
    uint64_t rest_line;
} tdb_tokens;

tdb_tokens tdb_tokens_start(tdb_text source);
void tdb_tokens_next(tdb_tokens *tokens);

bool tdb_tokens_at(const tdb_tokens *tokens, char symbol);

/* Steps over the symbol if it is the current token. */
bool tdb_tokens_accept(tdb_tokens *tokens, char symbol);

bool tdb_tokens_at_word(const tdb_tokens *tokens, const char *word);
bool tdb_tokens_accept_word(tdb_tokens *tokens, const char *word);

static inline bool tdb_tokens_ended(const tdb_tokens *tokens) {
    return tokens->kind == TDB_TOKEN_END || tokens->kind == TDB_TOKEN_BROKEN;
}

/* The source from `start` to the end of the token before the current one. */
static inline tdb_text tdb_tokens_since(const tdb_tokens *tokens, const char *start) {
    return (tdb_text){start, (size_t)(tokens->gap.start - start)};
}

/* Fails with "expected WHAT, found ..." about the current token. */
tdb_status tdb_tokens_unexpected(const tdb_tokens *tokens, const char *what, tdb_error *error);

tdb_status tdb_tokens_expect(tdb_tokens *tokens, char symbol, tdb_error *error);

/* Takes a decimal or hexadecimal number, with any U and L suffixes. */
tdb_status tdb_tokens_take_number(tdb_tokens *tokens, uint64_t *value, tdb_error *error);

typedef struct {
    tdb_text scope; /* empty unless the name is qualified */
    tdb_text name;
} tdb_cpp_name;

/* Takes a name, and gives the last two of its parts. */
tdb_status tdb_tokens_take_name(tdb_tokens *tokens, tdb_cpp_name *name, tdb_error *error);

/* Takes a run of adjacent string literals, and adds their joined value to `value`. */
tdb_status tdb_tokens_take_string(tdb_tokens *tokens, tdb_buffer *value, tdb_error *error);

#endif
