#include "support/yaml.h"

const tdb_yaml *tdb_yaml_get(const tdb_yaml *mapping, const char *key) {
    return tdb_yaml_find(mapping, tdb_text_of(key));
}

const tdb_yaml *tdb_yaml_find(const tdb_yaml *mapping, tdb_text key) {
    for (size_t left = tdb_yaml_is(mapping, TDB_YAML_MAPPING) ? mapping->count : 0; left > 0;
         left -= 2) {
        const tdb_text listed = mapping->children[left - 2].text;
        if (listed.length == key.length && tdb_text_equal(listed, key)) {
            return &mapping->children[left - 1];
        }
    }
    return NULL;
}

const tdb_yaml *tdb_yaml_at(const tdb_yaml *sequence, size_t position) {
    return tdb_yaml_is(sequence, TDB_YAML_SEQUENCE) && position < sequence->count
               ? &sequence->children[position]
               : NULL;
}

static const char *line_end_of(tdb_text document) {
    const size_t feed = tdb_text_find(document, "\n");
    if (feed == document.length) {
        return "\r";
    }
    return feed > 0 && document.start[feed - 1] == '\r' ? "\r\n" : "\n";
}

void tdb_yaml_set(tdb_edits *edits, tdb_text document, const tdb_yaml *mapping, const char *key,
                  tdb_text value, const char *before) {
    const tdb_yaml *old = tdb_yaml_get(mapping, key);
    if (old != NULL) {
        tdb_buffer *text = tdb_edits_replace(edits, old->source);
        tdb_buffer_add_string(text, old->source.length == 0 ? " " : "");
        tdb_buffer_add_text(text, value);
        return;
    }
    const tdb_yaml *next = mapping->children;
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
