/* Orders texts, and finds one in another. */
#include "support/text.h"

int tdb_text_compare(tdb_text left, tdb_text right) {
    const size_t shared = left.length < right.length ? left.length : right.length;
    const int order = shared == 0 ? 0 : memcmp(left.start, right.start, shared);
    return order != 0 ? order : (left.length > right.length) - (left.length < right.length);
}

size_t tdb_text_find(tdb_text text, const char *needle) {
    size_t offset = 0;
    while (offset < text.length) {
        const char *found = memchr(text.start + offset, needle[0], text.length - offset);
        if (found == NULL) {
            break;
        }
        offset = (size_t)(found - text.start);
        if (tdb_text_starts_with(tdb_text_from(text, offset), needle)) {
            return offset;
        }
        offset++;
    }
    return text.length;
}

bool tdb_text_contains(tdb_text text, const char *needle) {
    return tdb_text_find(text, needle) < text.length;
}

const char *tdb_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
