/* The signals that stop or suspend the supervisor. */
#ifndef TDB_WORKER_PROCESS_SIGNALS_H
#define TDB_WORKER_PROCESS_SIGNALS_H

#define TDB_STOP_SIGNAL_COUNT 3

/* Ctrl-C, SIGTERM and SIGHUP. */
extern const int tdb_stop_signals[TDB_STOP_SIGNAL_COUNT];

/* From now on they are only noted. */
void tdb_catch_stop_signals(void);

/* The one that has come, or 0. */
int tdb_stop_signal(void);

/* How often the process has been continued, as after Ctrl-Z or a scheduler's suspension. */
int tdb_wake_count(void);

#endif
