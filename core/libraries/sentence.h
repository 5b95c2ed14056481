/* Puts trail steps into words. */
#ifndef TDB_LIBRARIES_SENTENCE_H
#define TDB_LIBRARIES_SENTENCE_H

#include "support/buffer.h"

/* Adds `pattern`, in which {w0} is the step's first word, {n0} its first number, {x0} that number
 * as a hash, and {s0} an "s" unless it is 1. */
void tdb_sentence(tdb_buffer *text, const tdb_step *step, const char *pattern);

/* A step has a pattern or, where its sentence varies, a function. */
typedef struct {
    const char *kind;
    const char *pattern;
    void (*describe)(const tdb_step *step, tdb_buffer *text);
} tdb_step_wording;

/* Returns the kind. */
const char *tdb_word_step(const tdb_step_wording *wording, const tdb_step *step, tdb_buffer *text);

#endif
