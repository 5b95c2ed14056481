/* Parses the signed numbers, real numbers and flags. */
#include "support/text.h"

bool tdb_text_to_integer(tdb_text text, int64_t *value) {
    const bool negative = text.length > 0 && text.start[0] == '-';
    const bool has_sign = negative || (text.length > 0 && text.start[0] == '+');
    uint64_t magnitude = 0;
    if (!tdb_text_to_unsigned(has_sign ? tdb_text_from(text, 1) : text, 10, &magnitude) ||
        magnitude > INT64_MAX) {
        return false;
    }
    *value = negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return true;
}

static double scale_by_ten(double value, int64_t exponent) {
    double power = 1;
    for (int64_t left = exponent < 0 ? -exponent : exponent; left > 0 && power < 1e300; left--) {
        power *= 10;
    }
    return exponent < 0 ? value / power : value * power;
}

bool tdb_text_to_real(tdb_text text, double *value) {
    uint64_t digits = 0;
    int64_t exponent = 0;
    bool has_point = false;
    size_t offset = 0;
    for (; offset < text.length && tdb_lower(text.start[offset]) != 'e'; offset++) {
        const char letter = text.start[offset];
        if (!has_point && (letter == '.' || letter == ',')) {
            has_point = true;
        } else if (!tdb_is_digit(letter)) {
            return false;
        } else if (digits < UINT64_MAX / 10 - 1) {
            digits = digits * 10 + (uint64_t)(letter - '0');
            exponent -= has_point;
        } else {
            exponent += !has_point;
        }
    }
    int64_t written = 0;
    if (offset == has_point ||
        (offset < text.length && (!tdb_text_to_integer(tdb_text_from(text, offset + 1), &written) ||
                                  written < -999 || written > 999))) {
        return false;
    }
    *value = scale_by_ten((double)digits, exponent + written);
    return true;
}

bool tdb_text_to_flag(tdb_text text, bool *value) {
    *value = tdb_text_is(text, "1") || tdb_text_names(text, "true yes on t");
    return *value || tdb_text_is(text, "0") || tdb_text_names(text, "false no off n");
}
