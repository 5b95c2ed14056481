/* The sentences about rows that all keyed libraries have. */
#ifndef TDB_KEYED_TOOLS_WORDING_H
#define TDB_KEYED_TOOLS_WORDING_H

#include "libraries/keyed/lookup/answering.h"
#include "libraries/sentence.h"

/* As tdb_word_step. A sentence with any of these in it is of a tdb_row_step: {file}, {place} for
 * the file and its line, {device}, {word}, {size} and {asked}. */
const char *tdb_word_keyed_step(const tdb_step_wording *wording, const tdb_step *step,
                                tdb_buffer *text);

/* "AITER would run line 7 of a.csv", for an answer that has a row. */
void tdb_describe_row_answer(const char *title, const tdb_answer *answer, tdb_buffer *text);

#endif
