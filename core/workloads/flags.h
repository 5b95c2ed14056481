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

/* Whether a flag is the start of one of the blank-separated names, as a cut would leave it. */
static inline bool tdb_flag_starts_one_of(tdb_text flag, const char *names) {
    while (tdb_text_starts_with(flag, "-")) {
        flag = tdb_text_from(flag, 1);
    }
    for (tdb_text rest = tdb_text_of(names); rest.length > 0;) {
        const tdb_text name = tdb_text_take_word(&rest);
        if (name.length > flag.length &&
            tdb_text_equal((tdb_text){name.start, flag.length}, flag)) {
            return true;
        }
    }
    return false;
}

/* MIOpenDriver's "convfp16", which rocMLIR has too. */
static inline bool tdb_is_conv_verb(tdb_text word) {
    return word.length >= 4 && tdb_text_names((tdb_text){word.start, 4}, "conv");
}

static inline tdb_text tdb_conv_verb_type(tdb_text verb) {
    return verb.length > 4 ? tdb_text_from(verb, 4) : tdb_text_of("f32");
}

#endif
