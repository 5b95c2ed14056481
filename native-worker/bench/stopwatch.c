/* A sample is a batch of launches between two GPU events. */
#include "bench/stopwatch.h"

#include "process/clock.h"

#define BATCH_NS 100e3   /* long enough to dwarf an event's own cost */
#define PATIENCE_NS 10e6 /* that one candidate's further samples may take */
#define HOPELESS_RATIO 1.25

enum {
    MAX_BATCH = 32,
    SCREENING_SAMPLES = 2,
    FULL_SAMPLES = 5,
    RETIME_SAMPLES = 3,
    CALIBRATION_STEPS = 20000,
};

tdb_status tdb_stopwatch_start(tdb_stopwatch *watch, tdb_error *error) {
    for (size_t event = 0; event < TDB_COUNT(watch->events); event++) {
        TDB_HIP_TRY(watch, create_event(&watch->events[event], watch->hip.timing_event_flags),
                    "making an event");
    }
    return TDB_OK;
}

/* The time from one event to the next. Waits until the second has happened. */
static tdb_status read_elapsed(const tdb_stopwatch *watch, size_t first_event, double *ns,
                               tdb_error *error) {
    float milliseconds = 0;
    TDB_HIP_TRY(watch, await_event(watch->events[first_event + 1]), "running");
    TDB_HIP_TRY(
        watch,
        elapsed_ms(&milliseconds, watch->events[first_event], watch->events[first_event + 1]),
        "reading events");
    *ns = milliseconds > 1e-6F ? milliseconds * 1e6 : 1;
    return TDB_OK;
}

tdb_status tdb_stopwatch_run_once(tdb_stopwatch *watch, double *ns, double *host_ns,
                                  tdb_error *error) {
    TDB_HIP_TRY(watch, record_event(watch->events[0], NULL), "running");
    const double start = tdb_now();
    TDB_TRY(watch->launch(watch->subject, error));
    TDB_HIP_TRY(watch, record_event(watch->events[1], NULL), "running");
    *host_ns = (tdb_now() - start) * 1e9;
    return read_elapsed(watch, 0, ns, error);
}

static tdb_status calibrate(tdb_stopwatch *watch, tdb_error *error) {
    double ns = 0;
    TDB_TRY(watch->hold(watch->subject, CALIBRATION_STEPS, error));
    TDB_HIP_TRY(watch, record_event(watch->events[0], NULL), "calibrating");
    TDB_TRY(watch->hold(watch->subject, CALIBRATION_STEPS, error));
    TDB_HIP_TRY(watch, record_event(watch->events[1], NULL), "calibrating");
    TDB_TRY(read_elapsed(watch, 0, &ns, error));
    watch->hold_step_ns = ns / CALIBRATION_STEPS;
    watch->enqueue_ns = 10e3;
    return TDB_OK;
}

/* A short kernel is done before the host can launch the next, and events would time the host. So
 * the GPU is kept waiting until the queue is far enough ahead never to run dry. */
static tdb_status get_ahead(tdb_stopwatch *watch, size_t calls, double launch_ns,
                            tdb_error *error) {
    if (watch->hold == NULL) {
        return TDB_OK;
    }
    TDB_TRY(watch->hold_step_ns == 0 ? calibrate(watch, error) : TDB_OK);
    const double deficit = 1.5 * watch->enqueue_ns - launch_ns / 2;
    const double wait_ns = 6 * watch->enqueue_ns + (deficit > 0 ? deficit * (double)calls : 0);
    return watch->hold(watch->subject, (int64_t)(wait_ns / watch->hold_step_ns), error);
}

static size_t within(double wanted, size_t lowest, size_t highest) {
    if (wanted < (double)lowest) {
        return lowest;
    }
    return wanted < (double)highest ? (size_t)wanted : highest;
}

/* `launch_ns` is roughly what a launch takes. */
static tdb_status take_samples(tdb_stopwatch *watch, double launch_ns, size_t count,
                               tdb_report *report, tdb_error *error) {
    const size_t batch = within(BATCH_NS / launch_ns + 0.5, 1, MAX_BATCH);
    const size_t calls = count * (batch + 1) + 2;
    TDB_TRY(get_ahead(watch, calls, launch_ns, error));
    const double start = tdb_now();
    /* An earlier launch has warmed a long kernel up. A short one also needs a running start. */
    TDB_TRY(batch > 1 ? watch->launch(watch->subject, error) : TDB_OK);
    TDB_HIP_TRY(watch, record_event(watch->events[0], NULL), "timing");
    for (size_t sample = 0; sample < count; sample++) {
        for (size_t launch = 0; launch < batch; launch++) {
            TDB_TRY(watch->launch(watch->subject, error));
        }
        TDB_HIP_TRY(watch, record_event(watch->events[sample + 1], NULL), "timing");
    }
    const double enqueue_ns = (tdb_now() - start) * 1e9 / (double)calls;
    watch->enqueue_ns += ((enqueue_ns < 100e3 ? enqueue_ns : 100e3) - watch->enqueue_ns) / 8;
    for (size_t sample = 0; sample < count; sample++) {
        TDB_TRY(read_elapsed(watch, sample, &report->samples_ns[sample], error));
        report->samples_ns[sample] /= (double)batch;
    }
    tdb_outcome_summarise(&report->outcome, report->samples_ns, count);
    return TDB_OK;
}

tdb_status tdb_stopwatch_screen(tdb_stopwatch *watch, double rough_ns, double best_ns,
                                tdb_report *report, bool *is_hopeful, tdb_error *error) {
    const size_t first_samples = rough_ns > 3 * BATCH_NS ? 1 : SCREENING_SAMPLES;
    TDB_TRY(take_samples(watch, rough_ns, first_samples, report, error));
    const double fastest_ns = report->samples_ns[0];
    *is_hopeful = best_ns == 0 || fastest_ns <= HOPELESS_RATIO * best_ns;
    const size_t count = within(PATIENCE_NS / fastest_ns, SCREENING_SAMPLES, FULL_SAMPLES);
    return *is_hopeful ? take_samples(watch, fastest_ns, count, report, error) : TDB_OK;
}

tdb_status tdb_stopwatch_retime(tdb_stopwatch *watch, double best_ns, tdb_report *report,
                                tdb_error *error) {
    return take_samples(watch, best_ns, RETIME_SAMPLES, report, error);
}
