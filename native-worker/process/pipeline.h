/* Runs other programs, each feeding the next, with no shell between. */
#ifndef TDB_WORKER_PROCESS_PIPELINE_H
#define TDB_WORKER_PROCESS_PIPELINE_H

#include "support/buffer.h"

#define TDB_MAX_STAGES 3

typedef struct {
    const char *const *stages[TDB_MAX_STAGES]; /* arguments that end with NULL; then NULL */
    tdb_text input;                            /* of the first */
    /* Gets each line of the last one's output as it comes; of an overlong line, its end. `ended` is
     * false for a last line with no line break. May be NULL. */
    void (*visit)(void *state, tdb_text line, bool ended);
    void *state;
    double timeout_s; /* 0 for none */
} tdb_pipeline;

typedef struct {
    int wait_status;     /* of the stage to blame; 0 when all succeeded */
    char complaint[400]; /* of their messages, the first that names an error, or else the last */
} tdb_ending;

tdb_ending tdb_pipeline_run(const tdb_pipeline *pipeline);

/* Adds what one program prints within a minute. False when it fails. */
bool tdb_capture_output(const char *const *arguments, tdb_buffer *output);

/* Keeps the line of a program's messages that tells most. */
void tdb_note_complaint(char *complaint, size_t capacity, tdb_text line);

#endif
