/* Reads and writes the tags in a header's comments. */
#include "libraries/rocprim/tools/tags.h"

#include "workloads/primitives.h"

static void skip(tdb_text *rest, const char *letters) {
    while (rest->length > 0 &&
           (tdb_is_blank(rest->start[0]) || strchr(letters, rest->start[0]) != NULL)) {
        *rest = tdb_text_from(*rest, 1);
    }
}

static tdb_text take_scalar(tdb_text *rest) {
    if (tdb_text_starts_with(*rest, "'") || tdb_text_starts_with(*rest, "\"")) {
        const char quote = rest->start[0];
        *rest = tdb_text_from(*rest, 1);
        return tdb_text_take(rest, quote);
    }
    tdb_text word = {rest->start, 0};
    while (word.length < rest->length && strchr(",:}/\r\n", word.start[word.length]) == NULL) {
        word.length++;
    }
    *rest = tdb_text_from(*rest, word.length);
    return tdb_text_trim(word);
}

/* Starts the tag, and gives what follows the comment's last label. */
static tdb_text start(tdb_text comment, const char *label, tdb_tag *tag) {
    tag->count = 0;
    tag->closer = NULL;
    tag->is_present = tdb_text_contains(comment, label);
    while (tdb_text_contains(comment, label)) {
        comment = tdb_text_from(comment, tdb_text_find(comment, label) + strlen(label));
    }
    return tag->is_present ? comment : tdb_text_of("");
}

void tdb_tag_read(tdb_text comment, const char *label, tdb_tag *tag) {
    tdb_text rest = start(comment, label, tag);
    for (skip(&rest, "/{"); rest.length > 0 && tag->count < TDB_MAX_TAG_ENTRIES;
         skip(&rest, "/,")) {
        if (rest.start[0] == '}') {
            tag->closer = rest.start;
            return;
        }
        tdb_config_setting *entry = &tag->entries[tag->count++];
        entry->name = take_scalar(&rest);
        skip(&rest, "/:");
        entry->value = take_scalar(&rest);
    }
}

void tdb_basis_read(tdb_text comment, tdb_tag *tag) {
    tdb_text rest = start(comment, "Based on ", tag);
    rest = tdb_text_take(&rest, '\n');
    rest = tdb_text_take(&rest, '\r');
    while (tdb_text_contains(rest, "=") && tag->count < TDB_MAX_TAG_ENTRIES) {
        tdb_config_setting *entry = &tag->entries[tag->count++];
        entry->name = tdb_text_trim(tdb_text_take(&rest, '='));
        entry->value = tdb_item_type_take(&rest);
    }
}
