/* Orders versions. */
#include "support/versions.h"

#include <string.h>

#include "support/order.h"

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

int tdb_compare_versions(const void *left, const void *right) {
    const char *first = *(const char *const *)left;
    const char *second = *(const char *const *)right;
    for (; *first != '\0' && *first == *second; first++, second++) {
        if (count_digits(first) != count_digits(second)) {
            break;
        }
    }
    const int by_length = TDB_ORDER(count_digits(first), count_digits(second));
    return by_length != 0 ? by_length : TDB_ORDER((unsigned char)*first, (unsigned char)*second);
}
