/* A file with one word or byte lost or wrong, or cut short, is read soundly or refused with a
 * reason. */
#include <stdlib.h>

#include "fuzz/targets.h"

typedef struct {
    const fuzz_target *target;
    const char *path;
    tdb_text text;
    size_t taken_count; /* of its slips */
} seed_file;

/* Puts `slip` in place of the seed's bytes from `start` to `end`. The copy has its exact size, so
 * that sanitizers see a read past its end. */
static void check_slip(seed_file *seed, size_t start, size_t end, tdb_text slip) {
    const tdb_text rest = tdb_text_from(seed->text, end);
    const size_t length = start + slip.length + rest.length;
    char *copy = malloc(length + (length == 0));
    memcpy(copy, seed->text.start, start);
    memcpy(copy + start, slip.start, slip.length);
    memcpy(copy + start + slip.length, rest.start, rest.length);
    const fuzz_verdict verdict = fuzz_run(seed->target, (tdb_text){copy, length}, false);
    CHECK_THAT(verdict.fault == NULL, "%s, with '%.*s' for bytes %zu to %zu, is %s", seed->path,
               (int)slip.length, slip.start, start, end, verdict.fault);
    seed->taken_count += verdict.is_taken;
    free(copy);
}

static void check_cut(seed_file *seed, size_t length) {
    check_slip(seed, length, seed->text.length, tdb_text_of(""));
}

static bool is_word_letter(char letter) {
    return tdb_is_alphanumeric(letter) || letter == '_';
}

/* Any other letter is a word by itself. */
static size_t end_of_word(tdb_text text, size_t start) {
    size_t end = start + 1;
    while (end < text.length && is_word_letter(text.start[start]) &&
           is_word_letter(text.start[end])) {
        end++;
    }
    return end;
}

static void check_word(seed_file *seed, size_t start, size_t end) {
    static const char *const for_numbers[] = {"", "0", "2", "-1", "x", "99999999999", "[]", NULL};
    static const char *const for_others[] = {"", "x", NULL};
    const bool is_number = tdb_is_digit(seed->text.start[start]);
    for (const char *const *slip = is_number ? for_numbers : for_others; *slip != NULL; slip++) {
        check_slip(seed, start, end, tdb_text_of(*slip));
    }
    check_cut(seed, end);
}

static void check_words(seed_file *seed) {
    for (size_t start = 0; start < seed->text.length; start = end_of_word(seed->text, start)) {
        if (seed->text.start[start] != ' ') {
            check_word(seed, start, end_of_word(seed->text, start));
        }
    }
}

static void check_bytes(seed_file *seed) {
    for (size_t offset = 0; offset < seed->text.length; offset++) {
        const char inverted = (char)~seed->text.start[offset];
        check_slip(seed, offset, offset + 1, (tdb_text){&inverted, 1});
        check_cut(seed, offset);
    }
}

static void check_seed(const fuzz_target *target, const char *path, tdb_text text) {
    seed_file seed = {target, path, text};
    if (memchr(text.start, '\0', text.length) != NULL) {
        check_bytes(&seed);
    } else {
        check_words(&seed);
    }
    CHECK_THAT(seed.taken_count > 0 || strstr(path, "/fault-"), "no slip of %s is taken", path);
}

int main(void) {
    fuzz_visit_seeds(check_seed);
    return check_finish();
}
