/* Reports failed assertions. */
#include "support/check.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/random.h"

enum {
    MOST_REPORTED = 30
};

static size_t passed_count;
static size_t failed_count;

bool check_that(bool passed, const char *file, int line, const char *format, ...) {
    passed_count += passed;
    if (!passed && failed_count++ < MOST_REPORTED) {
        va_list arguments;
        va_start(arguments, format);
        fprintf(stderr, "%s:%d: ", file, line);
        vfprintf(stderr, format, arguments);
        fputc('\n', stderr);
        va_end(arguments);
    }
    return passed;
}

bool check_text(const char *actual, const char *expected, bool whole, const char *file, int line) {
    const bool passed =
        actual && (whole ? strcmp(actual, expected) == 0 : strstr(actual, expected) != NULL);
    return check_that(passed, file, line, "got '%s', expected '%s'", actual ? actual : "(null)",
                      expected);
}

bool check_number(int64_t actual, int64_t expected, const char *file, int line) {
    return check_that(actual == expected, file, line, "got %" PRId64 ", expected %" PRId64, actual,
                      expected);
}

int check_finish(void) {
    printf("checks that held: %zu; that did not: %zu\n", passed_count, failed_count);
    return failed_count > 0 || passed_count == 0;
}

uint64_t random_below(uint64_t *state, uint64_t bound) {
    return tdb_random_bits(state) % bound;
}
