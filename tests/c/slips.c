/* A file with one word lost or wrong, or cut short, is read or else refused with a message. */
#include "fuzz/targets.h"

static bool is_word_letter(char letter) {
    return tdb_is_alphanumeric(letter) || letter == '_';
}

static void check_slip(const fuzz_target *target, const char *path, tdb_buffer *text) {
    const bool is_taken = fuzz_run(target, tdb_buffer_text(text), false);
    CHECK_THAT(is_taken || target->read != NULL || strstr(fixture.messages, "tunedb: error: "),
               "%s is refused in silence as\n%s", path, tdb_buffer_string(text));
    tdb_buffer_truncate(text, 0);
}

static void check_seed(const fuzz_target *target, const char *path, tdb_text seed) {
    static const char *const for_numbers[] = {"", "0", "2", "-1", "x", "99999999999", "[]"};
    static const char *const for_others[] = {"", "x"};
    tdb_buffer text = {0};
    const bool is_text = memchr(seed.start, '\0', seed.length) == NULL;
    for (size_t start = 0, end = 1; is_text && start < seed.length; start = end++) {
        while (end < seed.length && is_word_letter(seed.start[start]) &&
               is_word_letter(seed.start[end])) {
            end++;
        }
        if (seed.start[start] == ' ') {
            continue;
        }
        const bool is_number = tdb_is_digit(seed.start[start]);
        const size_t count = is_number ? TDB_COUNT(for_numbers) : TDB_COUNT(for_others);
        for (size_t slip = 0; slip < count; slip++) {
            tdb_buffer_add(&text, seed.start, start);
            tdb_buffer_add_string(&text, is_number ? for_numbers[slip] : for_others[slip]);
            tdb_buffer_add_text(&text, tdb_text_from(seed, end));
            check_slip(target, path, &text);
        }
        tdb_buffer_add(&text, seed.start, end);
        check_slip(target, path, &text);
    }
    tdb_buffer_free(&text);
}

int main(void) {
    fuzz_visit_seeds(check_seed);
    return check_finish();
}
