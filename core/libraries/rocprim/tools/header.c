/* Parses a config header into its targets and rows. */
#include "libraries/rocprim/tools/header.h"

#include "libraries/rocprim/tools/expressions.h"
#include "workloads/primitives.h"

#define STRUCT_PREFIX "default_"
#define STRUCT_SUFFIX "_config"
#define PICKER_SUFFIX "_config_picker"

typedef struct {
    tdb_tokens tokens;
    tdb_header *header;
    tdb_error *error;
    tdb_text algorithm; /* as the code spells it */
    bool has_list;
    tdb_header_row row; /* in the making, from its template's head on */
} parser;

const char *tdb_target_part_name(tdb_target_part part) {
    static const char *const names[TDB_TARGET_PART_COUNT] = {"gen", "arch", "gpu", "rep"};
    return names[part];
}

tdb_target_name tdb_target_named(tdb_text generation, tdb_text arch, tdb_text gpu) {
    return (tdb_target_name){
        .parts = {generation.length > 0 ? generation : tdb_text_of(TDB_UNKNOWN_TARGET), arch,
                  gpu.length > 0 ? gpu : tdb_text_of("generic"), tdb_text_of("amdgcn")}};
}

static tdb_target_name name_of_arch(tdb_text arch) {
    return tdb_target_named(tdb_text_of(""), arch, tdb_text_of(""));
}

bool tdb_same_target(const tdb_target_name *left, const tdb_target_name *right) {
    size_t part = 0;
    while (part < TDB_TARGET_PART_COUNT && tdb_text_equal(left->parts[part], right->parts[part])) {
        part++;
    }
    return part == TDB_TARGET_PART_COUNT;
}

bool tdb_target_is_unknown(const tdb_target_name *name) {
    const tdb_target_name unknown = name_of_arch(tdb_text_of(TDB_UNKNOWN_TARGET));
    return tdb_same_target(name, &unknown);
}

/* Steps over `struct default_X_config` or `auto X_config_picker`, and gives X. Else gives nothing,
 * and may have stepped over the first word. */
static tdb_text take_definition(tdb_tokens *tokens, bool *is_picker) {
    *is_picker = tdb_tokens_accept_word(tokens, "auto");
    const char *prefix = *is_picker ? "" : STRUCT_PREFIX;
    const char *suffix = *is_picker ? PICKER_SUFFIX : STRUCT_SUFFIX;
    if (!*is_picker && !tdb_tokens_accept_word(tokens, "struct")) {
        return tdb_text_of("");
    }
    const tdb_text word = tokens->text;
    if (word.length <= strlen(prefix) + strlen(suffix) || !tdb_text_starts_with(word, prefix) ||
        !tdb_text_ends_with(word, suffix)) {
        return tdb_text_of("");
    }
    tdb_tokens_next(tokens);
    return (tdb_text){word.start + strlen(prefix), word.length - strlen(prefix) - strlen(suffix)};
}

bool tdb_header_recognises(tdb_text text) {
    const bool has_targets = tdb_text_contains(text, "target_arch::") ||
                             tdb_text_contains(text, "select_arch<") ||
                             tdb_text_contains(text, "enable = void");
    if (!has_targets || !(tdb_text_contains(text, "struct " STRUCT_PREFIX) ||
                          tdb_text_contains(text, PICKER_SUFFIX))) {
        return false;
    }
    bool is_picker = false;
    for (tdb_tokens tokens = tdb_tokens_start(text); !tdb_tokens_ended(&tokens);
         tdb_tokens_next(&tokens)) {
        if (take_definition(&tokens, &is_picker).length > 0 && !tdb_tokens_at(&tokens, '{') &&
            !tdb_tokens_at(&tokens, ';')) {
            return true;
        }
    }
    return false;
}

static tdb_status name_algorithm(parser *state, tdb_text name, char layout) {
    tdb_header *header = state->header;
    if (header->layout != 0 &&
        (header->layout != layout || !tdb_text_equal(name, state->algorithm))) {
        return TDB_FAIL(
            state->error, TDB_ERROR_INPUT,
            "a header has one algorithm in one layout, but this follows %.*s's layout %c",
            TDB_SHOWN(state->algorithm), header->layout);
    }
    header->layout = layout;
    state->algorithm = name;
    /* These two are named otherwise than their headers. */
    name = tdb_text_is(name, "trivial_runs") ? tdb_text_of("run_length_encode") : name;
    name =
        tdb_text_is(name, "non_trivial_runs") ? tdb_text_of("run_length_encode_non_trivial") : name;
    return tdb_primitive_init(&header->problem, name)
               ? TDB_OK
               : TDB_FAIL(state->error, TDB_ERROR_INPUT, "'%.*s' is no algorithm's name",
                          TDB_SHOWN(name));
}

static tdb_status find_target(parser *state, const tdb_target_name *name, size_t *position) {
    tdb_header *header = state->header;
    for (*position = 0; *position < tdb_header_target_count(header); ++*position) {
        if (tdb_same_target(&tdb_header_target_at(header, *position)->name, name)) {
            return TDB_OK;
        }
    }
    if (*position == TDB_MAX_HEADER_TARGETS) {
        return TDB_FAIL(state->error, TDB_ERROR_LIMIT,
                        "there are more than the limit of %d targets", TDB_MAX_HEADER_TARGETS);
    }
    const tdb_header_target target = {*name, (uint32_t)state->tokens.line,
                                      .order = header->layout == 'B' ? (uint32_t)*position
                                                                     : TDB_NOT_LISTED};
    tdb_buffer_add(&header->targets, &target, sizeof target);
    return tdb_buffer_status(&header->targets, state->error);
}

static void start_row(parser *state) {
    state->row.line = (uint32_t)state->tokens.line;
    state->row.comment = state->tokens.gap;
    state->row.source = state->tokens.text;
}

static tdb_status end_row(parser *state) {
    if (tdb_header_row_count(state->header) == TDB_MAX_HEADER_ROWS) {
        return TDB_FAIL(state->error, TDB_ERROR_LIMIT, "there are more than the limit of %d rows",
                        TDB_MAX_HEADER_ROWS);
    }
    state->row.source = tdb_tokens_since(&state->tokens, state->row.source.start);
    tdb_buffer_add(&state->header->rows, &state->row, sizeof state->row);
    return tdb_buffer_status(&state->header->rows, state->error);
}

static tdb_status expect_all(parser *state, const char *symbols) {
    for (; *symbols != '\0'; symbols++) {
        TDB_TRY(tdb_tokens_expect(&state->tokens, *symbols, state->error));
    }
    return TDB_OK;
}

/* Steps up to the word or symbol, but never out of the declaration. */
static bool seek(parser *state, const char *wanted) {
    tdb_tokens *tokens = &state->tokens;
    while (!tdb_text_is(tokens->text, wanted) && !tdb_tokens_ended(tokens) &&
           !tdb_tokens_at(tokens, ';') && !tdb_tokens_at(tokens, '{')) {
        tdb_tokens_next(tokens);
    }
    return tdb_text_is(tokens->text, wanted);
}

static tdb_status pass(parser *state, const char *wanted) {
    if (!seek(state, wanted)) {
        return tdb_tokens_unexpected(&state->tokens, wanted, state->error);
    }
    tdb_tokens_next(&state->tokens);
    return TDB_OK;
}

static tdb_status take_enumerator(parser *state, tdb_text *enumerator) {
    tdb_cpp_name name;
    TDB_TRY(tdb_tokens_take_name(&state->tokens, &name, state->error));
    *enumerator = name.name;
    return name.name.length < 32
               ? TDB_OK
               : TDB_FAIL(state->error, TDB_ERROR_LIMIT,
                          "'%.*s' is longer than the limit of 31 letters", TDB_SHOWN(name.name));
}

static tdb_status read_specialisation(parser *state) {
    tdb_header_row *row = &state->row;
    TDB_TRY(pass(state, "target_arch"));
    TDB_TRY(take_enumerator(state, &row->arch));
    const tdb_target_name name = name_of_arch(row->arch);
    TDB_TRY(find_target(state, &name, &row->target));
    if (row->type_names[0].length == 0) {
        return TDB_FAIL(state->error, TDB_ERROR_UNSUPPORTED,
                        "this rocPRIM header has rows for single types, from before type buckets. "
                        "Use one of ROCm 6 or newer");
    }
    TDB_TRY(pass(state, "enable_if_t"));
    TDB_TRY(expect_all(state, "<"));
    TDB_TRY(tdb_take_condition(&state->tokens, row, state->error));
    TDB_TRY(expect_all(state, ">>:"));
    TDB_TRY(tdb_take_values(&state->tokens, row, state->error));
    TDB_TRY(expect_all(state, "{};"));
    return end_row(state);
}

static tdb_status read_struct(parser *state, tdb_text algorithm, bool has_switch) {
    const bool is_specialisation = tdb_tokens_at(&state->tokens, '<');
    if (!is_specialisation && !has_switch) {
        return TDB_FAIL(
            state->error, TDB_ERROR_UNSUPPORTED,
            "this rocPRIM header is of layout A, as up to ROCm 5.3: it has hand-written formulas "
            "and no tuned rows. Give a newer rocPRIM, which has device/detail/config/");
    }
    TDB_TRY(name_algorithm(state, algorithm, 'B'));
    return is_specialisation ? read_specialisation(state) : TDB_OK;
}

static tdb_status take_target_name(parser *state, tdb_target_name *name) {
    *name = name_of_arch(tdb_text_of(TDB_UNKNOWN_TARGET));
    seek(state, "comp_target");
    const char *start = state->tokens.text.start;
    TDB_TRY(pass(state, "comp_target"));
    for (size_t part = 0; part < TDB_TARGET_PART_COUNT && !tdb_tokens_at(&state->tokens, '>');
         part++) {
        TDB_TRY(expect_all(state, part == 0 ? "<" : ","));
        TDB_TRY(take_enumerator(state, &name->parts[part]));
    }
    TDB_TRY(expect_all(state, ">"));
    name->source = tdb_tokens_since(&state->tokens, start);
    return TDB_OK;
}

static tdb_status read_branch(parser *state) {
    tdb_tokens *tokens = &state->tokens;
    start_row(state);
    if (!tdb_tokens_accept_word(tokens, "if")) {
        return tdb_tokens_unexpected(tokens, "`if constexpr` or `return`", state->error);
    }
    tdb_tokens_accept_word(tokens, "constexpr");
    TDB_TRY(expect_all(state, "("));
    TDB_TRY(tdb_take_condition(tokens, &state->row, state->error));
    TDB_TRY(expect_all(state, ")"));
    const bool has_braces = tdb_tokens_accept(tokens, '{');
    TDB_TRY(pass(state, "return"));
    TDB_TRY(tdb_take_values(tokens, &state->row, state->error));
    TDB_TRY(expect_all(state, has_braces ? ";}" : ";"));
    return end_row(state);
}

static tdb_status read_picker(parser *state) {
    tdb_tokens *tokens = &state->tokens;
    tdb_header_target found = {.line = state->row.line, .comment = state->row.comment};
    const char *start = state->row.source.start;
    TDB_TRY(take_target_name(state, &found.name));
    TDB_TRY(find_target(state, &found.name, &state->row.target));
    tdb_header_target *target = tdb_header_target_at(state->header, state->row.target);
    if (target->source.length > 0 || state->has_list) {
        return TDB_FAIL(state->error, TDB_ERROR_INPUT,
                        "this target has a function already, or comes after the list");
    }
    TDB_TRY(pass(state, "{"));
    while (!tdb_tokens_accept_word(tokens, "return")) {
        TDB_TRY(read_branch(state));
    }
    TDB_TRY(seek(state, "comp_target") ? take_target_name(state, &found.forward) : TDB_OK);
    TDB_TRY(pass(state, ";"));
    TDB_TRY(expect_all(state, "}"));
    found.order = TDB_NOT_LISTED;
    found.source = tdb_tokens_since(tokens, start);
    *target = found;
    return TDB_OK;
}

static tdb_status read_template(parser *state) {
    tdb_tokens *tokens = &state->tokens;
    state->row = (tdb_header_row){0};
    start_row(state);
    size_t type_count = 0;
    bool has_switch = false;
    for (bool is_type = false; !tdb_tokens_ended(tokens) && !tdb_tokens_accept(tokens, '>');
         tdb_tokens_next(tokens)) {
        has_switch |= tdb_tokens_at_word(tokens, "enable");
        if (is_type && type_count < 2 && tokens->kind == TDB_TOKEN_WORD &&
            !tdb_tokens_at_word(tokens, "Target")) {
            state->row.type_names[type_count++] = tokens->text;
        }
        is_type = tdb_tokens_at_word(tokens, "class") || tdb_tokens_at_word(tokens, "typename");
    }
    tdb_tokens_accept_word(tokens, "constexpr");
    bool is_picker = false;
    const tdb_text algorithm = take_definition(tokens, &is_picker);
    if (algorithm.length == 0) {
        return TDB_OK;
    }
    if (!is_picker) {
        return read_struct(state, algorithm, has_switch);
    }
    TDB_TRY(name_algorithm(state, algorithm, 'C'));
    return read_picker(state);
}

static tdb_status read_list(parser *state) {
    state->has_list = true;
    for (uint32_t order = 0; order == 0 || tdb_tokens_at(&state->tokens, ','); order++) {
        tdb_target_name name;
        size_t position = 0;
        TDB_TRY(take_target_name(state, &name));
        TDB_TRY(find_target(state, &name, &position));
        tdb_header_target_at(state->header, position)->order = order;
        tdb_header_target_at(state->header, position)->listing = name.source;
    }
    return expect_all(state, ">;");
}

/* Counts the conditionals that are open, of which an include guard is the only kind known. */
static tdb_status read_directive(parser *state, int *open_count) {
    tdb_text rest = state->tokens.text;
    const tdb_text word = tdb_text_take_word(&rest);
    if (state->header->layout != 0 && tdb_text_names(word, "if ifdef elif else")) {
        return TDB_FAIL(state->error, TDB_ERROR_INPUT,
                        "#%.*s makes the rows depend on a macro. Remove it", TDB_SHOWN(word));
    }
    *open_count += tdb_text_starts_with(word, "if") - tdb_text_is(word, "endif");
    tdb_tokens_next(&state->tokens);
    return TDB_OK;
}

static tdb_status read_all(parser *state) {
    tdb_tokens *tokens = &state->tokens;
    tdb_header *header = state->header;
    int open_count = 0;
    while (!tdb_tokens_ended(tokens)) {
        if (tokens->kind == TDB_TOKEN_DIRECTIVE) {
            TDB_TRY(read_directive(state, &open_count));
        } else if (tdb_tokens_at_word(tokens, "template")) {
            TDB_TRY(read_template(state));
        } else if (header->layout == 'C' && tdb_tokens_at_word(tokens, "comp_targets")) {
            TDB_TRY(read_list(state));
        } else {
            tdb_tokens_next(tokens);
        }
    }
    if (header->layout == 0 || tokens->kind == TDB_TOKEN_BROKEN || open_count > 0 ||
        (header->layout == 'C' && !state->has_list)) {
        const char *lacked =
            header->layout == 'C' && !state->has_list ? "the list of targets" : "#endif";
        return tdb_tokens_unexpected(tokens, header->layout == 0 ? "a template of configs" : lacked,
                                     state->error);
    }
    const tdb_target_name unknown = name_of_arch(tdb_text_of(TDB_UNKNOWN_TARGET));
    size_t position = 0;
    return find_target(state, &unknown, &position);
}

tdb_status tdb_header_parse(tdb_text text, const char *path, tdb_header *header, tdb_error *error) {
    if (text.length > TDB_MAX_SOURCE_BYTES) {
        return tdb_blame(
            TDB_FAIL(error, TDB_ERROR_LIMIT, "the file is larger than the limit of 64 MiB"), error,
            path, 0);
    }
    header->text = text;
    parser state = {tdb_tokens_start(text), header, .error = error};
    const tdb_status status = read_all(&state);
    if (header->layout == 'C' &&
        (tdb_text_contains(text, "TARGET:") || tdb_text_contains(text, "CONFIG:"))) {
        header->layout = 'D';
    }
    return tdb_blame(status, error, path, state.tokens.line);
}

void tdb_header_free(tdb_header *header) {
    tdb_buffer_free(&header->targets);
    tdb_buffer_free(&header->rows);
}
