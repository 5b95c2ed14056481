/* The formulas of kernel descriptions. */
#include <stdio.h>

#include "kernel/expression.h"
#include "support/check.h"

static tdb_error error;

static tdb_status resolve(void *state, tdb_text name, size_t *slot) {
    (void)state;
    *slot = (size_t)(name.start[0] - 'a');
    return name.length == 1 && *slot < 3 ? TDB_OK : TDB_FAIL(&error, TDB_ERROR_INPUT, "unknown");
}

static tdb_status evaluate(const char *text, const int64_t *variables, int64_t *value) {
    tdb_arena arena = {0};
    tdb_expression expression = {0};
    const tdb_status status =
        tdb_expression_parse(tdb_text_of(text), resolve, NULL, &arena, &expression, &error);
    *value = tdb_expression_value(expression, variables, 0);
    tdb_arena_free(&arena);
    return status;
}

static void check_value(const char *text, const int64_t *variables, int64_t expected) {
    int64_t value = 0;
    CHECK_THAT(evaluate(text, variables, &value) == TDB_OK && value == expected, "%s", text);
}

/* The C compiler is the reference for precedence. */
#define AS_IN_C(formula) check_value(#formula, variables, formula)

static void operators_follow_c(void) {
    uint64_t seed = 1;
    for (int turn = 0; turn < 200; turn++) {
        const int64_t a = (int64_t)random_below(&seed, 21) - 10;
        const int64_t b = (int64_t)random_below(&seed, 9) + 1;
        const int64_t c = (int64_t)random_below(&seed, 5) - 2;
        const int64_t variables[] = {a, b, c};
        AS_IN_C(a - b - c * 2 + a / b % 3);
        AS_IN_C(-a * -(b + c) - -1);
        AS_IN_C(a < b == c >= 0 || !c && a != b);
        AS_IN_C(a <= c + 1 && b > 4 || a == 2);
        check_value("min(a, max(b, c)) + if(c, 100, 200)", variables,
                    (a < (b > c ? b : c) ? a : (b > c ? b : c)) + (c ? 100 : 200));
        check_value("ceil_div(a + 10, b)", variables, (a + 10 + b - 1) / b);
    }
}

static void faults_count_only_where_they_decide(void) {
    const int64_t variables[] = {0, INT64_MAX, 2};
    static const char *const undefined[] = {"c / a",      "c % a",          "b + 1",
                                            "b * c > 0",  "ceil_div(c, a)", "-b - c",
                                            "c && c / a", "!(1 / a)",       "if(1 / a, 1, 1)"};
    for (size_t position = 0; position < TDB_COUNT(undefined); position++) {
        check_value(undefined[position], variables, TDB_UNDEFINED);
    }
    check_value("a && c / a", variables, 0);
    check_value("c || c / a", variables, 1);
    check_value("if(a, c / a, 7)", variables, 7);
}

static void bad_formulas_are_refused(void) {
    static const char *const cases[][2] = {
        {"", "ends where a name"},
        {"a +", "ends where a name"},
        {"(a", "closing bracket"},
        {"a)", "an operator at ')'"},
        {"a b", "an operator at 'b'"},
        {"min(a)", "a comma"},
        {"min(a, b, c)", "closing bracket"},
        {"1.5", "an operator at '.5'"},
        {"a = 1", "an operator"},
        {"99999999999999999999", "whole number"},
        {"zebra", "unknown"},
    };
    const int64_t variables[3] = {0};
    int64_t value = 0;
    for (size_t position = 0; position < TDB_COUNT(cases); position++) {
        CHECK(evaluate(cases[position][0], variables, &value) == TDB_ERROR_INPUT);
        CHECK_CONTAINS(error.message, cases[position][1]);
    }
    char deep[2000] = "";
    memset(deep, '(', sizeof deep - 1);
    CHECK(evaluate(deep, variables, &value) == TDB_ERROR_LIMIT);
}

int main(void) {
    operators_follow_c();
    faults_count_only_where_they_decide();
    bad_formulas_are_refused();
    return check_finish();
}
