/* Puts the details of a row into a step's sentence. */
#include "libraries/keyed/tools/wording.h"

#include <inttypes.h>

static void add_detail(tdb_text name, const tdb_row_step *row, tdb_buffer *text) {
    if (tdb_text_is(name, "place")) {
        tdb_buffer_format(text, "%s:%" PRIu32, row->table->origin, row->line);
    } else if (tdb_text_is(name, "file")) {
        tdb_buffer_add_string(text, row->table->origin);
    } else if (tdb_text_is(name, "device")) {
        tdb_buffer_format(text, "%s with %" PRIu32 " CUs", row->table->arch, row->table->cus);
    } else if (tdb_text_is(name, "word")) {
        tdb_buffer_add_string(text, row->word);
    } else {
        tdb_buffer_add_integer(text, tdb_text_is(name, "size") ? row->size : row->asked);
    }
}

const char *tdb_word_keyed_step(const tdb_step_wording *wording, const tdb_step *step,
                                tdb_buffer *text) {
    if (wording->sentence == NULL || strstr(wording->sentence, "{}") != NULL) {
        return tdb_word_step(wording, step, text);
    }
    const tdb_row_step row = TDB_STEP_DETAILS(tdb_row_step, step);
    for (tdb_text rest = tdb_text_of(wording->sentence); rest.length > 0;) {
        tdb_buffer_add_text(text, tdb_text_take(&rest, '{'));
        if (rest.length > 0) {
            add_detail(tdb_text_take(&rest, '}'), &row, text);
        }
    }
    return wording->kind;
}

void tdb_describe_row_answer(const char *title, const tdb_answer *answer, tdb_buffer *text) {
    tdb_buffer_format(text, "%s would take line %" PRId64 " of %s%s%s.", title, answer->row.line,
                      tdb_path_name(answer->table->origin),
                      answer->borrowed ? ", a borrowed file" : "",
                      answer->match == TDB_MATCH_NEAREST ? ", which is for another size" : "");
}
