/* Words a step by its sentence or its function. */
#include "libraries/sentence.h"

const char *tdb_word_step(const tdb_step_wording *wording, const tdb_step *step, tdb_buffer *text) {
    if (wording->sentence == NULL) {
        wording->describe(step, text);
        return wording->kind;
    }
    const tdb_text sentence = tdb_text_of(wording->sentence);
    const size_t place = tdb_text_find(sentence, "{}");
    tdb_buffer_add(text, sentence.start, place);
    if (place < sentence.length) {
        tdb_buffer_add_string(text, tdb_step_subject(step));
        tdb_buffer_add_text(text, tdb_text_from(sentence, place + strlen("{}")));
    }
    return wording->kind;
}
