/* The program's input: a question a line, as settings such as "top=8" and then a problem. */
#ifndef TDB_WORKER_ASK_QUESTIONS_H
#define TDB_WORKER_ASK_QUESTIONS_H

#include "ask/blas.h"
#include "tunedb/tools.h"

/* Adds a tdb_blas_question for each line of the file; "-" is standard input. */
tdb_status tdb_read_questions(const tdb_host *host, const char *path, tdb_buffer *questions,
                              tdb_error *error);

#endif
