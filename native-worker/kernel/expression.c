/* Parses and evaluates the formulas of a kernel's description. */
#include "kernel/expression.h"

enum {
    MAX_LENGTH = 256
};

/* Spellings that start with another come before it. */
typedef enum {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    MORE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    NOT,
    NEGATE,
    MIN,
    MAX,
    CEIL_DIV,
    IF,
    GROUP,
    NUMBER,
    VARIABLE,
} opcode;

static const struct {
    const char *spelling;
    int precedence; /* 0 for what opens a bracket */
    size_t operands;
} operators[NUMBER] = {
    {"||", 1, 2},  {"&&", 2, 2},  {"==", 3, 2},       {"!=", 3, 2}, {"<=", 4, 2},
    {">=", 4, 2},  {"<", 4, 2},   {">", 4, 2},        {"+", 5, 2},  {"-", 5, 2},
    {"*", 6, 2},   {"/", 6, 2},   {"%", 6, 2},        {"!", 7, 1},  {"-", 7, 1},
    {"min", 0, 2}, {"max", 0, 2}, {"ceil_div", 0, 2}, {"if", 0, 3}, {"", 0, 1},
};

struct tdb_instruction {
    opcode code;
    int64_t number; /* a value or a slot; while a bracket is open, its operands so far */
};

typedef struct tdb_instruction instruction;

/* Operators wait in `pending` until their operands are in `done`. */
typedef struct {
    tdb_text rest;
    tdb_name_resolver resolve;
    void *state;
    tdb_error *error;
    instruction done[MAX_LENGTH];
    instruction pending[MAX_LENGTH];
    size_t done_count;
    size_t pending_count;
    bool wants_operand;
} parser;

static bool take(parser *state, const char *spelling) {
    if (!tdb_text_starts_with(state->rest, spelling)) {
        return false;
    }
    state->rest = tdb_text_trim(tdb_text_from(state->rest, strlen(spelling)));
    return true;
}

static tdb_status expect(const parser *state, const char *what) {
    if (state->rest.length == 0) {
        return TDB_FAIL(state->error, TDB_ERROR_INPUT, "the formula ends where %s is expected",
                        what);
    }
    return TDB_FAIL(state->error, TDB_ERROR_INPUT, "expected %s at '%.*s'", what,
                    TDB_SHOWN(state->rest));
}

static tdb_status postpone(parser *state, opcode code) {
    state->pending[state->pending_count++] = (instruction){code, 1};
    state->wants_operand = true;
    return TDB_OK;
}

static void finish_operators(parser *state, int precedence) {
    while (state->pending_count > 0 &&
           operators[state->pending[state->pending_count - 1].code].precedence >= precedence) {
        state->done[state->done_count++] = state->pending[--state->pending_count];
    }
}

static tdb_status read_word(parser *state) {
    tdb_text word = {state->rest.start, 0};
    while (word.length < state->rest.length && tdb_is_name_letter(word.start[word.length])) {
        word.length++;
    }
    instruction operand = {NUMBER, 0};
    if (word.length == 0 ||
        (tdb_is_digit(word.start[0]) && !tdb_text_to_integer(word, &operand.number))) {
        return expect(state, "a name or a whole number");
    }
    state->rest = tdb_text_trim(tdb_text_from(state->rest, word.length));
    for (opcode code = MIN; code <= IF; code++) {
        if (tdb_text_names(word, operators[code].spelling) && take(state, "(")) {
            return postpone(state, code);
        }
    }
    if (!tdb_is_digit(word.start[0])) {
        size_t slot = 0;
        TDB_TRY(state->resolve(state->state, word, &slot));
        operand = (instruction){VARIABLE, (int64_t)slot};
    }
    state->done[state->done_count++] = operand;
    state->wants_operand = false;
    return TDB_OK;
}

static tdb_status read_operand(parser *state) {
    if (take(state, "(")) {
        return postpone(state, GROUP);
    }
    for (opcode code = NOT; code <= NEGATE; code++) {
        if (take(state, operators[code].spelling)) {
            return postpone(state, code);
        }
    }
    return read_word(state);
}

static tdb_status read_operator(parser *state) {
    for (opcode code = OR; code <= REMAINDER; code++) {
        if (take(state, operators[code].spelling)) {
            finish_operators(state, operators[code].precedence);
            return postpone(state, code);
        }
    }
    finish_operators(state, 1);
    if (state->pending_count == 0) {
        return expect(state, "an operator");
    }
    instruction *bracket = &state->pending[state->pending_count - 1];
    if ((size_t)bracket->number < operators[bracket->code].operands) {
        bracket->number++;
        state->wants_operand = true;
        return take(state, ",") ? TDB_OK : expect(state, "a comma and another operand");
    }
    state->done[state->done_count++] = state->pending[--state->pending_count];
    return take(state, ")") ? TDB_OK : expect(state, "a closing bracket");
}

tdb_status tdb_expression_parse(tdb_text text, tdb_name_resolver resolve, void *state,
                                tdb_arena *arena, tdb_expression *expression, tdb_error *error) {
    parser reading = {tdb_text_trim(text), resolve, state, error, .wants_operand = true};
    while (reading.rest.length > 0 || reading.wants_operand || reading.pending_count > 0) {
        if (reading.done_count + reading.pending_count == MAX_LENGTH) {
            return TDB_FAIL(error, TDB_ERROR_LIMIT,
                            "the formula has more than the limit of %d terms. Split it with `let`",
                            MAX_LENGTH);
        }
        TDB_TRY(reading.wants_operand ? read_operand(&reading) : read_operator(&reading));
        if (reading.rest.length == 0 && !reading.wants_operand) {
            finish_operators(&reading, 1);
        }
    }
    instruction *code = TDB_NEW(arena, instruction, reading.done_count);
    if (code == NULL) {
        return TDB_FAIL_MEMORY(error);
    }
    memcpy(code, reading.done, reading.done_count * sizeof *code);
    *expression = (tdb_expression){code, reading.done_count};
    return TDB_OK;
}

static int64_t calculate(opcode code, int64_t left, int64_t right) {
    int64_t result = 0;
    switch (code) {
    case EQUAL:
        return left == right;
    case UNEQUAL:
        return left != right;
    case AT_MOST:
        return left <= right;
    case AT_LEAST:
        return left >= right;
    case LESS:
        return left < right;
    case MORE:
        return left > right;
    case ADD:
        return __builtin_add_overflow(left, right, &result) ? TDB_UNDEFINED : result;
    case SUBTRACT:
        return __builtin_sub_overflow(left, right, &result) ? TDB_UNDEFINED : result;
    case MULTIPLY:
        return __builtin_mul_overflow(left, right, &result) ? TDB_UNDEFINED : result;
    case DIVIDE:
        return right != 0 ? left / right : TDB_UNDEFINED;
    case REMAINDER:
        return right != 0 ? left % right : TDB_UNDEFINED;
    case CEIL_DIV:
        return right > 0 ? left / right + (left % right > 0) : TDB_UNDEFINED;
    case MIN:
        return left < right ? left : right;
    case MAX:
        return left > right ? left : right;
    case NOT:
        return left == 0;
    case NEGATE:
        return -left;
    case GROUP:
        return left;
    default:
        return right != 0;
    }
}

static int64_t apply(opcode code, const int64_t *operands) {
    const int64_t first = operands[0];
    const int64_t last = operands[operators[code].operands - 1];
    if (first == TDB_UNDEFINED) {
        return TDB_UNDEFINED;
    }
    if (code == IF) {
        return first != 0 ? operands[1] : last;
    }
    if ((code == OR && first != 0) || (code == AND && first == 0)) {
        return first != 0;
    }
    return last == TDB_UNDEFINED ? TDB_UNDEFINED : calculate(code, first, last);
}

int64_t tdb_expression_value(tdb_expression expression, const int64_t *variables,
                             int64_t fallback) {
    int64_t stack[MAX_LENGTH];
    size_t depth = 0;
    stack[0] = fallback;
    for (size_t position = 0; position < expression.length; position++) {
        const instruction step = expression.code[position];
        if (step.code >= NUMBER) {
            stack[depth] = step.code == NUMBER ? step.number : variables[step.number];
        } else {
            depth -= operators[step.code].operands;
            stack[depth] = apply(step.code, &stack[depth]);
        }
        depth++;
    }
    return stack[0];
}
