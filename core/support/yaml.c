/* Changes one key of a YAML document, and leaves the rest of its text alone. */
#include "support/yaml.h"

static const char *line_end_of(tdb_text document) {
    const size_t feed = tdb_text_find(document, "\n");
    if (feed == document.length) {
        return "\r";
    }
    return feed > 0 && document.start[feed - 1] == '\r' ? "\r\n" : "\n";
}

void tdb_yaml_set(tdb_edits *edits, tdb_text document, const tdb_node *mapping, const char *key,
                  tdb_text value, const char *before) {
    const tdb_node *old = tdb_node_get(mapping, key);
    if (old != NULL) {
        tdb_buffer *text = tdb_edits_replace(edits, old->source);
        tdb_buffer_add_string(text, old->source.length == 0 ? " " : "");
        tdb_buffer_add_text(text, value);
        return;
    }
    const tdb_node *next = mapping->children;
    while (next + 2 < mapping->children + mapping->count &&
           (before != NULL ? !tdb_text_is(next->text, before)
                           : tdb_text_compare(next->text, tdb_text_of(key)) < 0)) {
        next += 2;
    }
    tdb_buffer *text = tdb_edits_replace(edits, (tdb_text){next->source.start, 0});
    tdb_buffer_format(text, "%s: ", key);
    tdb_buffer_add_text(text, value);
    if (mapping->is_flow) {
        tdb_buffer_add_string(text, ", ");
    } else {
        tdb_buffer_format(text, "%s%*s", line_end_of(document), (int)next->column, "");
    }
}
