#include <inttypes.h>
#include <stdio.h>

#include "support/fixture.h"

static void check_integer(int64_t value) {
    char expected[32];
    tdb_buffer text = {0};
    snprintf(expected, sizeof expected, "%" PRId64, value);
    tdb_buffer_add_integer(&text, value);
    CHECK_TEXT(text.bytes, expected);
    tdb_buffer_free(&text);
}

int main(void) {
    uint64_t seed = 5;
    for (int64_t value = 0; value < 20000; value++) {
        check_integer(value);
        check_integer((int64_t)random_below(&seed, 100000000));
    }
    for (int64_t power = 10; power <= INT64_MAX / 10; power *= 10) {
        check_integer(power - 1);
        check_integer(-power);
    }
    check_integer(INT64_MIN);
    return check_finish();
}
