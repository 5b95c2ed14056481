/* Catches the signals that stop or suspend the supervisor. */
#include "process/signals.h"

#include <signal.h>
#include <stddef.h>

const int tdb_stop_signals[TDB_STOP_SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP};

static volatile sig_atomic_t stop_signal;
static volatile sig_atomic_t wake_count;

static void note_signal(int number) {
    if (number == SIGCONT) {
        wake_count++;
    } else {
        stop_signal = number;
    }
}

void tdb_catch_stop_signals(void) {
    const struct sigaction noting = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (size_t position = 0; position < TDB_STOP_SIGNAL_COUNT; position++) {
        struct sigaction before;
        sigaction(tdb_stop_signals[position], NULL, &before);
        /* nohup has had it ignored for a reason. */
        if (tdb_stop_signals[position] != SIGHUP || before.sa_handler != SIG_IGN) {
            sigaction(tdb_stop_signals[position], &noting, NULL);
        }
    }
    sigaction(SIGCONT, &noting, NULL);
    /* A closed terminal or pipe must not end a night's work. */
    signal(SIGPIPE, SIG_IGN);
}

int tdb_stop_signal(void) {
    return stop_signal;
}

int tdb_wake_count(void) {
    return wake_count;
}
