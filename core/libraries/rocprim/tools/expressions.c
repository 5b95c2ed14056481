/* Parses the condition and the config of a header's row. */
#include "libraries/rocprim/tools/expressions.h"

typedef struct {
    tdb_tokens *tokens;
    tdb_header_row *row;
    tdb_error *error;
} parser;

static tdb_status check_depth(const parser *state, int depth) {
    return depth < TDB_MAX_HEADER_DEPTH
               ? TDB_OK
               : TDB_FAIL(state->error, TDB_ERROR_LIMIT,
                          "the row is nested deeper than the limit of %d", TDB_MAX_HEADER_DEPTH);
}

static tdb_status fail_unmodelled(const parser *state, tdb_text what) {
    return TDB_FAIL(state->error, TDB_ERROR_INPUT,
                    "'%.*s' has no place in a row's condition, which joins with && the sizes and "
                    "kinds of two types, and a histogram's channels",
                    TDB_SHOWN(what));
}

static tdb_status take_type(const parser *state, tdb_type_range **range) {
    const tdb_text name = state->tokens->text;
    const size_t position = tdb_text_equal(name, state->row->type_names[1]);
    if (state->tokens->kind != TDB_TOKEN_WORD ||
        !tdb_text_equal(name, state->row->type_names[position])) {
        return tdb_tokens_unexpected(state->tokens, "one of the template's first two types",
                                     state->error);
    }
    *range = &state->row->bucket.types[position];
    tdb_tokens_next(state->tokens);
    return TDB_OK;
}

static tdb_status take_limit(const parser *state, uint32_t *limit) {
    uint64_t number = 0;
    TDB_TRY(tdb_tokens_take_number(state->tokens, &number, state->error));
    *limit = (uint32_t)number;
    return number < INT32_MAX
               ? TDB_OK
               : TDB_FAIL(state->error, TDB_ERROR_INPUT, "the number is out of range");
}

static tdb_status take_size_test(const parser *state) {
    tdb_tokens *tokens = state->tokens;
    tdb_type_range *range = state->row->bucket.types;
    TDB_TRY(tdb_tokens_expect(tokens, '(', state->error));
    TDB_TRY(take_type(state, &range));
    TDB_TRY(tdb_tokens_expect(tokens, ')', state->error));
    const bool limits_below = !tdb_tokens_at(tokens, '<');
    const bool limits_above = !tdb_tokens_at(tokens, '>');
    if (!tdb_tokens_accept(tokens, '<') && !tdb_tokens_accept(tokens, '>')) {
        TDB_TRY(tdb_tokens_expect(tokens, '=', state->error));
    }
    const bool includes = tdb_tokens_accept(tokens, '=');
    uint32_t bytes = 0;
    TDB_TRY(take_limit(state, &bytes));
    const uint32_t above = bytes - (includes && bytes > 0);
    const uint32_t up_to = bytes - (!includes && bytes > 0);
    range->above = limits_below && above > range->above ? above : range->above;
    range->up_to = limits_above && up_to < range->up_to ? up_to : range->up_to;
    return TDB_OK;
}

static tdb_status take_constant_test(const parser *state, uint32_t *constant) {
    TDB_TRY(tdb_tokens_expect(state->tokens, '=', state->error));
    TDB_TRY(tdb_tokens_expect(state->tokens, '=', state->error));
    return take_limit(state, constant);
}

/* is_floating_point<T>::value and is_same<T, empty_type>::value, or their _v forms. */
static tdb_status take_trait(const parser *state, bool is_about_emptiness, bool negated) {
    tdb_tokens *tokens = state->tokens;
    tdb_type_range *range = state->row->bucket.types;
    tdb_cpp_name name;
    TDB_TRY(tdb_tokens_expect(tokens, '<', state->error));
    TDB_TRY(take_type(state, &range));
    if (is_about_emptiness) {
        TDB_TRY(tdb_tokens_expect(tokens, ',', state->error));
        TDB_TRY(tdb_tokens_take_name(tokens, &name, state->error));
        TDB_TRY(tdb_text_is(name.name, "empty_type") ? TDB_OK : fail_unmodelled(state, name.name));
    }
    *(is_about_emptiness ? &range->empty : &range->floating) = negated ? TDB_NO : TDB_YES;
    TDB_TRY(tdb_tokens_expect(tokens, '>', state->error));
    return tdb_tokens_at(tokens, ':') ? tdb_tokens_take_name(tokens, &name, state->error) : TDB_OK;
}

static tdb_status take_test(const parser *state, bool negated) {
    tdb_cpp_name taken;
    TDB_TRY(tdb_tokens_take_name(state->tokens, &taken, state->error));
    const tdb_text name = taken.name;
    const bool is_same = tdb_text_names(name, "is_same is_same_v");
    if (is_same || tdb_text_names(name, "is_floating_point is_floating_point_v")) {
        return take_trait(state, is_same, negated);
    }
    if (negated || !tdb_text_names(name, "sizeof channels active_channels true")) {
        return fail_unmodelled(state, negated ? tdb_text_of("!") : name);
    }
    if (tdb_text_is(name, "sizeof")) {
        return take_size_test(state);
    }
    tdb_bucket *bucket = &state->row->bucket;
    return tdb_text_is(name, "true") ? TDB_OK
                                     : take_constant_test(state, tdb_text_is(name, "channels")
                                                                     ? &bucket->channels
                                                                     : &bucket->active_channels);
}

/* NOLINTNEXTLINE(misc-no-recursion): check_depth bounds it. */
static tdb_status take_conjunction(const parser *state, bool negated, int depth) {
    tdb_tokens *tokens = state->tokens;
    TDB_TRY(check_depth(state, depth));
    for (;;) {
        const bool inverts = tdb_tokens_accept(tokens, '!') != negated;
        tdb_tokens_accept_word(tokens, "bool");
        if (tdb_tokens_accept(tokens, '(')) {
            TDB_TRY(take_conjunction(state, inverts, depth + 1));
            TDB_TRY(tdb_tokens_expect(tokens, ')', state->error));
        } else {
            TDB_TRY(take_test(state, inverts));
        }
        if (tdb_tokens_at(tokens, '|') || (negated && tdb_tokens_at(tokens, '&'))) {
            return fail_unmodelled(state, tdb_text_of(negated ? "!" : "||"));
        }
        if (!tdb_tokens_accept(tokens, '&')) {
            return TDB_OK;
        }
        TDB_TRY(tdb_tokens_expect(tokens, '&', state->error));
    }
}

static tdb_status add_value(const parser *state, tdb_text value) {
    if (state->row->value_count == TDB_MAX_ROW_VALUES) {
        return TDB_FAIL(state->error, TDB_ERROR_LIMIT,
                        "the row has more than the limit of %d values", TDB_MAX_ROW_VALUES);
    }
    state->row->values[state->row->value_count++] = value;
    return TDB_OK;
}

/* Arithmetic, such as (1 << 17) + 70000, is one value. */
static tdb_status take_arithmetic(const parser *state, const char *start) {
    tdb_tokens *tokens = state->tokens;
    for (int depth = 0; depth > 0 || !(tdb_tokens_at(tokens, ',') || tdb_tokens_at(tokens, '>') ||
                                       tdb_tokens_at(tokens, '}'));
         tdb_tokens_next(tokens)) {
        const bool fits =
            tokens->kind == TDB_TOKEN_WORD ||
            (tokens->kind == TDB_TOKEN_SYMBOL && strchr("()<>+-*/", tokens->text.start[0]) != NULL);
        if (!fits) {
            return tdb_tokens_unexpected(tokens, "a config's value", state->error);
        }
        depth += tdb_tokens_at(tokens, '(') - tdb_tokens_at(tokens, ')');
    }
    return tokens->text.start == start
               ? tdb_tokens_unexpected(tokens, "a config's value", state->error)
               : add_value(state, tdb_tokens_since(tokens, start));
}

/* NOLINTNEXTLINE(misc-no-recursion): check_depth bounds it. */
static tdb_status take_element(const parser *state, int depth) {
    tdb_tokens *tokens = state->tokens;
    TDB_TRY(check_depth(state, depth));
    tdb_tokens_accept_word(tokens, "typename");
    tdb_cpp_name name = {.name = tokens->text};
    if (tdb_tokens_at(tokens, ':') ||
        (tokens->kind == TDB_TOKEN_WORD && !tdb_is_digit(tokens->text.start[0]))) {
        TDB_TRY(tdb_tokens_take_name(tokens, &name, state->error));
    }
    const char closer = tdb_tokens_at(tokens, '<') ? '>' : '}';
    if (!tdb_tokens_accept(tokens, '<') && !tdb_tokens_accept(tokens, '{')) {
        return take_arithmetic(state, name.name.start);
    }
    while (!tdb_tokens_accept(tokens, closer)) {
        TDB_TRY(take_element(state, depth + 1));
        TDB_TRY(tdb_tokens_at(tokens, closer) ? TDB_OK
                                              : tdb_tokens_expect(tokens, ',', state->error));
    }
    return tdb_tokens_at(tokens, ':') ? tdb_tokens_take_name(tokens, &name, state->error) : TDB_OK;
}

tdb_status tdb_take_condition(tdb_tokens *tokens, tdb_header_row *row, tdb_error *error) {
    const char *start = tokens->text.start;
    row->bucket = (tdb_bucket){.types = {{.up_to = TDB_ANY_SIZE}, {.up_to = TDB_ANY_SIZE}}};
    TDB_TRY(take_conjunction(&(parser){tokens, row, error}, false, 0));
    row->condition = tdb_tokens_since(tokens, start);
    return TDB_OK;
}

tdb_status tdb_take_values(tdb_tokens *tokens, tdb_header_row *row, tdb_error *error) {
    row->value_count = 0;
    TDB_TRY(take_element(&(parser){tokens, row, error}, 0));
    return row->value_count > 0 ? TDB_OK
                                : TDB_FAIL(error, TDB_ERROR_INPUT, "the row has no values");
}
