/* A forked copy of the supervisor, joined to it by a channel of whole messages. It ends with the
 * supervisor, however that ends, and takes along every program that it started. */
#ifndef TDB_WORKER_PROCESS_CHILD_H
#define TDB_WORKER_PROCESS_CHILD_H

#include <sys/types.h>

#include "support/error.h"

/* Starts as {0}. */
typedef struct {
    pid_t pid; /* 0 when none is running */
    int channel;
} tdb_child;

typedef void (*tdb_child_main)(const void *state, int channel);

tdb_status tdb_child_start(tdb_child *child, tdb_child_main run, const void *state,
                           tdb_error *error);

/* Ends the child if it still runs, and gives its wait status. One that cannot be killed, as inside
 * a stuck driver, is given up after some seconds. */
int tdb_child_stop(tdb_child *child);

/* Has a child start to end, so that several can do so at once. */
void tdb_child_dismiss(const tdb_child *child);

/* Runs a child that sends one message. False when it dies or takes too long. */
bool tdb_child_ask(tdb_child_main run, const void *state, double timeout_s, void *message,
                   size_t size);

/* For a child that is about to start programs: makes sure that none outlives it. */
void tdb_child_guard_descendants(void);

/* False when the other side has gone. */
bool tdb_channel_send(int channel, const void *message, size_t size);
bool tdb_channel_receive(int channel, void *message, size_t size);

/* "exit status 3", "segmentation fault". */
void tdb_describe_ending(int wait_status, char *text, size_t capacity);

/* Whether a process was told to end, by a user, a scheduler or the lack of memory. */
bool tdb_was_interrupted(int wait_status);

#endif
