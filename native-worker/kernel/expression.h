/* Integer formulas with C's operators, and min, max, ceil_div and if(condition, then, else). */
#ifndef TDB_WORKER_KERNEL_EXPRESSION_H
#define TDB_WORKER_KERNEL_EXPRESSION_H

#include "support/arena.h"
#include "support/error.h"

/* The value of whatever overflows or divides by zero. &&, || and if ignore it in an operand that
 * does not decide. */
#define TDB_UNDEFINED INT64_MIN

typedef struct {
    const struct tdb_instruction *code;
    size_t length; /* 0 for a formula that was not given */
} tdb_expression;

/* Gives the position of a variable, or fails. */
typedef tdb_status (*tdb_name_resolver)(void *state, tdb_text name, size_t *slot);

tdb_status tdb_expression_parse(tdb_text text, tdb_name_resolver resolve, void *state,
                                tdb_arena *arena, tdb_expression *expression, tdb_error *error);

/* `fallback` is the value of a formula that was not given. */
int64_t tdb_expression_value(tdb_expression expression, const int64_t *variables, int64_t fallback);

static inline bool tdb_is_name_letter(char letter) {
    return tdb_is_alphanumeric(letter) || letter == '_';
}

#endif
