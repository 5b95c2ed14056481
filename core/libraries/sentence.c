#include "libraries/sentence.h"

#include <inttypes.h>

static void fill_slot(tdb_buffer *text, const tdb_step *step, tdb_text slot) {
    const size_t position = (size_t)(slot.start[1] - '0');
    switch (slot.start[0]) {
    case 'w':
        tdb_buffer_add_string(text, step->words[position]);
        break;
    case 'x':
        tdb_buffer_format(text, "%016" PRIx64, (uint64_t)step->numbers[position]);
        break;
    case 's':
        tdb_buffer_add_string(text, tdb_plural((uint64_t)step->numbers[position]));
        break;
    default:
        tdb_buffer_add_integer(text, step->numbers[position]);
    }
}

void tdb_sentence(tdb_buffer *text, const tdb_step *step, const char *pattern) {
    tdb_text rest = tdb_text_of(pattern);
    while (rest.length > 0) {
        tdb_buffer_add_text(text, tdb_text_take(&rest, '{'));
        if (rest.length > 0) {
            fill_slot(text, step, tdb_text_take(&rest, '}'));
        }
    }
}

const char *tdb_word_step(const tdb_step_wording *wording, const tdb_step *step, tdb_buffer *text) {
    if (wording->pattern != NULL) {
        tdb_sentence(text, step, wording->pattern);
    } else {
        wording->describe(step, text);
    }
    return wording->kind;
}
