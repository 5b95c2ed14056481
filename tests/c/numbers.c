/* Tests how numbers are read and written. */
#include <inttypes.h>
#include <stdio.h>

#include "libraries/best/lookup/arithmetic.h"
#include "support/fixture.h"

static void check_integer(int64_t value) {
    char expected[32];
    tdb_buffer text = {0};
    snprintf(expected, sizeof expected, "%" PRId64, value);
    tdb_buffer_add_integer(&text, value);
    CHECK_TEXT(text.bytes, expected);
    tdb_buffer_free(&text);
}

static void check_reals(void) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"9.746", 9.746}, {"0,165", 0.165},       {"120", 120},
                 {".5", 0.5},      {"1.25E-05", 1.25e-05}, {"3e+2", 300}};
    static const char *const refused[] = {"",        ".",     "e5",  "1e",     "-1",
                                          "1,234.5", "1.2.3", "nan", "1e99999"};
    double value = 0;
    for (size_t position = 0; position < TDB_COUNT(cases); position++) {
        CHECK(tdb_text_to_real(tdb_text_of(cases[position].text), &value) &&
              value == cases[position].value);
    }
    for (size_t position = 0; position < TDB_COUNT(refused); position++) {
        CHECK_THAT(!tdb_text_to_real(tdb_text_of(refused[position]), &value), "%s",
                   refused[position]);
    }
    CHECK(tdb_text_to_real(tdb_text_of("0.000123456789012345678901234"), &value) &&
          value > 0.0001234567890123 && value < 0.0001234567890124);
}

static void check_logarithms(uint64_t *seed) {
    CHECK(tdb_log2(1024) == 10 && tdb_exp2(-3) == 0.125F && tdb_ceiling(2) == 2 &&
          tdb_ceiling(2.01F) == 3);
    for (int round = 0; round < 1000; round++) {
        const float value = (float)(1 + random_below(seed, 1000000)) / 1000;
        const float ratio = tdb_exp2(tdb_log2(value)) / value;
        CHECK_THAT(ratio > 0.9999F && ratio < 1.0001F, "%g", (double)value);
    }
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
    check_reals();
    check_logarithms(&seed);
    return check_finish();
}
