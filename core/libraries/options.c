/* Reads the values of options. */
#include "libraries/options.h"

#include <inttypes.h>
#include <stdio.h>

#include "support/text.h"

tdb_status tdb_option_choice(const char *option, const char *text, tdb_choice *choice,
                             tdb_error *error) {
    bool flag = false;
    if (!tdb_text_to_flag(tdb_text_of(text), &flag)) {
        return TDB_FAIL(error, TDB_ERROR_USAGE, "--%s takes yes or no, or on or off, not '%s'",
                        option, text);
    }
    *choice = flag ? TDB_YES : TDB_NO;
    return TDB_OK;
}

tdb_status tdb_option_number(const char *option, const char *text, uint32_t lowest,
                             uint32_t highest, uint32_t *number, tdb_error *error) {
    uint64_t value = 0;
    tdb_text digits = tdb_text_trim(tdb_text_of(text));
    const bool is_in_k = tdb_text_ends_with(digits, "K") || tdb_text_ends_with(digits, "k");
    digits.length -= is_in_k;
    const bool is_number = tdb_text_to_unsigned(digits, 10, &value) && value <= highest;
    value *= is_in_k ? 1024 : 1;
    if (!is_number || value < lowest || value > highest) {
        return TDB_FAIL(error, TDB_ERROR_USAGE,
                        "--%s takes a whole number from %" PRIu32 " to %" PRIu32 ", not '%s'",
                        option, lowest, highest, text);
    }
    *number = (uint32_t)value;
    return TDB_OK;
}
