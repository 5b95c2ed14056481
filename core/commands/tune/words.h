/* The command lines and paths that `tunedb tune` composes. They live in the invocation's arena. */
#ifndef TDB_COMMANDS_TUNE_WORDS_H
#define TDB_COMMANDS_TUNE_WORDS_H

#include "commands/arguments.h"

/* Starts with `run` set. Running out of memory shows in tdb_words_finish. */
typedef struct {
    tdb_invocation *run;
    tdb_buffer list;
} tdb_words;

void tdb_words_add(tdb_words *words, const char *format, ...) TDB_PRINTF(2);

/* Adds each of the blank-separated options that the user gave, as it was given. */
void tdb_words_pass_on(tdb_words *words, const char *options);

/* A NULL follows the last word. */
tdb_status tdb_words_finish(tdb_words *words, tdb_strings *finished);

/* Adds an operand, which must not look like an option. */
void tdb_words_add_path(tdb_words *words, const char *path);

/* Finishes the words, and runs a command on them. What it prints goes to `printed`, unless that is
 * NULL. */
tdb_status tdb_run_words(tdb_words *words, const tdb_command *command, tdb_buffer *printed);

tdb_status tdb_path_in(tdb_invocation *run, const char *folder, const char *name,
                       const char *ending, const char **path);

#endif
