/* Gathers replacements, and applies them to a text. */
#include "support/edits.h"

typedef struct {
    tdb_text old;
    size_t start; /* of its new text, which ends at a zero byte */
} edit;

tdb_buffer *tdb_edits_replace(tdb_edits *edits, tdb_text old) {
    tdb_buffer_add_letter(&edits->texts, '\0');
    const edit added = {old, edits->texts.size};
    tdb_buffer_add(&edits->edits, &added, sizeof added);
    return &edits->texts;
}

bool tdb_edits_touch(const tdb_edits *edits, const char *place) {
    for (size_t position = 0; position < TDB_ITEM_COUNT(edit, edits->edits); position++) {
        if (TDB_ITEMS(edit, edits->edits)[position].old.start == place) {
            return true;
        }
    }
    return false;
}

static int compare_edits(const void *left, const void *right) {
    const edit *first = left;
    const edit *second = right;
    return first->old.start != second->old.start ? TDB_ORDER(first->old.start, second->old.start)
                                                 : TDB_ORDER(first->start, second->start);
}

void tdb_edits_apply(tdb_edits *edits, tdb_text original, tdb_buffer *out) {
    out->failed |= edits->edits.failed || edits->texts.failed;
    tdb_buffer_sort(&edits->edits, sizeof(edit), compare_edits);
    for (size_t position = 0; position < TDB_ITEM_COUNT(edit, edits->edits) && !out->failed;
         position++) {
        const edit *next = &TDB_ITEMS(edit, edits->edits)[position];
        const size_t kept = (size_t)(next->old.start - original.start);
        tdb_buffer_add(out, original.start, kept);
        tdb_buffer_add_string(out, edits->texts.bytes + next->start);
        original = tdb_text_from(original, kept + next->old.length);
    }
    tdb_buffer_add_text(out, original);
}

void tdb_edits_free(tdb_edits *edits) {
    tdb_buffer_free(&edits->edits);
    tdb_buffer_free(&edits->texts);
}
