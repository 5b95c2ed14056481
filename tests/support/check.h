/* Assertions. A failed one is reported, and the test goes on. */
#ifndef TDB_TESTS_CHECK_H
#define TDB_TESTS_CHECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool check_that(bool passed, const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool check_text(const char *actual, const char *expected, bool whole, const char *file, int line);
bool check_number(int64_t actual, int64_t expected, const char *file, int line);

#define CHECK(condition) check_that(condition, __FILE__, __LINE__, "%s", #condition)
#define CHECK_THAT(condition, ...) check_that(condition, __FILE__, __LINE__, __VA_ARGS__)
#define CHECK_TEXT(actual, expected) check_text(actual, expected, true, __FILE__, __LINE__)
#define CHECK_CONTAINS(actual, expected) check_text(actual, expected, false, __FILE__, __LINE__)
#define CHECK_NUMBER(actual, expected)                                                             \
    check_number((int64_t)(actual), (int64_t)(expected), __FILE__, __LINE__)

/* Prints the totals, and returns the program's exit status. */
int check_finish(void);

/* A seeded number below `bound`. */
uint64_t random_below(uint64_t *state, uint64_t bound);

#define RANDOM_ITEM(state, items) ((items)[random_below(state, sizeof(items) / sizeof((items)[0]))])

#endif
