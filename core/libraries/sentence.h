/* Puts trail steps into words. */
#ifndef TDB_LIBRARIES_SENTENCE_H
#define TDB_LIBRARIES_SENTENCE_H

#include "model/answer.h"
#include "support/buffer.h"

/* A step has a sentence, in which "{}" stands for the name that it is about, or else a function. */
typedef struct {
    const char *kind;
    const char *sentence;
    void (*describe)(const tdb_step *step, tdb_buffer *text);
} tdb_step_wording;

/* Returns the kind. */
const char *tdb_word_step(const tdb_step_wording *wording, const tdb_step *step, tdb_buffer *text);

/* The arguments of a "%u thing%s". */
#define TDB_COUNTED(count) (unsigned)(count), tdb_plural(count)

#endif
