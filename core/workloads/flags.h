/* The flags of a command line that stands in a file. */
#ifndef TDB_WORKLOADS_FLAGS_H
#define TDB_WORKLOADS_FLAGS_H

#include "support/text.h"

/* A negative number is none. */
static inline bool tdb_is_flag(tdb_text word) {
    return word.length > 1 && word.start[0] == '-' && !tdb_is_digit(word.start[1]) &&
           word.start[1] != '.';
}

/* Takes "-name value", "--name=value" or a bare "-name", and returns the name. */
static inline tdb_text tdb_take_flag(tdb_text *rest, tdb_text *value) {
    *value = tdb_text_take_word(rest);
    const size_t whole_length = value->length;
    const tdb_text name = tdb_text_take(value, '=');
    tdb_text after = *rest;
    const tdb_text next = tdb_text_take_word(&after);
    if (name.length == whole_length && tdb_is_flag(name) && !tdb_is_flag(next)) {
        *value = next;
        *rest = after;
    }
    return name;
}

/* MIOpenDriver's "convfp16", which rocMLIR has too. */
static inline bool tdb_is_conv_verb(tdb_text word) {
    return word.length >= 4 && tdb_text_names((tdb_text){word.start, 4}, "conv");
}

static inline tdb_text tdb_conv_verb_type(tdb_text verb) {
    return verb.length > 4 ? tdb_text_from(verb, 4) : tdb_text_of("f32");
}

#endif
