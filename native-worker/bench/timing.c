/* A sample is a batch of launches between two GPU events. */
#include "bench/bench.h"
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

static tdb_status hold(tdb_bench *bench, int64_t steps, tdb_error *error) {
    void *arguments[] = {&steps, &bench->verdict};
    return tdb_bench_launch_helper(bench, bench->hold, 1, arguments, error);
}

static tdb_status calibrate(tdb_bench *bench, tdb_error *error) {
    double ns = 0;
    TDB_TRY(hold(bench, CALIBRATION_STEPS, error));
    TDB_HIP_TRY(bench, record_event(bench->events[0], NULL), "calibrating");
    TDB_TRY(hold(bench, CALIBRATION_STEPS, error));
    TDB_HIP_TRY(bench, record_event(bench->events[1], NULL), "calibrating");
    TDB_TRY(tdb_bench_elapsed(bench, 0, &ns, error));
    bench->hold_step_ns = ns / CALIBRATION_STEPS;
    bench->enqueue_ns = 10e3;
    return TDB_OK;
}

/* A short kernel is done before the host can launch the next, and events would time the host. So
 * the GPU is kept waiting until the queue is far enough ahead never to run dry. */
static tdb_status get_ahead(tdb_bench *bench, size_t calls, double launch_ns, tdb_error *error) {
    if (bench->hold == NULL) {
        return TDB_OK;
    }
    TDB_TRY(bench->hold_step_ns == 0 ? calibrate(bench, error) : TDB_OK);
    const double deficit = 1.5 * bench->enqueue_ns - launch_ns / 2;
    const double wait_ns = 6 * bench->enqueue_ns + (deficit > 0 ? deficit * (double)calls : 0);
    return hold(bench, (int64_t)(wait_ns / bench->hold_step_ns), error);
}

static size_t within(double wanted, size_t lowest, size_t highest) {
    if (wanted < (double)lowest) {
        return lowest;
    }
    return wanted < (double)highest ? (size_t)wanted : highest;
}

/* `launch_ns` is roughly what a launch takes. */
static tdb_status take_samples(tdb_bench *bench, tdb_call *call, double launch_ns, size_t count,
                               tdb_report *report, tdb_error *error) {
    const size_t batch = within(BATCH_NS / launch_ns + 0.5, 1, MAX_BATCH);
    const size_t calls = count * (batch + 1) + 2;
    TDB_TRY(get_ahead(bench, calls, launch_ns, error));
    const double start = tdb_now();
    /* The checked launch has warmed a long kernel up. A short one also needs a running start. */
    TDB_TRY(batch > 1 ? tdb_bench_launch(bench, call, error) : TDB_OK);
    TDB_HIP_TRY(bench, record_event(bench->events[0], NULL), "timing");
    for (size_t sample = 0; sample < count; sample++) {
        for (size_t launch = 0; launch < batch; launch++) {
            TDB_TRY(tdb_bench_launch(bench, call, error));
        }
        TDB_HIP_TRY(bench, record_event(bench->events[sample + 1], NULL), "timing");
    }
    const double enqueue_ns = (tdb_now() - start) * 1e9 / (double)calls;
    bench->enqueue_ns += ((enqueue_ns < 100e3 ? enqueue_ns : 100e3) - bench->enqueue_ns) / 8;
    for (size_t sample = 0; sample < count; sample++) {
        TDB_TRY(tdb_bench_elapsed(bench, sample, &report->samples_ns[sample], error));
        report->samples_ns[sample] /= (double)batch;
    }
    tdb_outcome_summarise(&report->outcome, report->samples_ns, count);
    return TDB_OK;
}

static tdb_status time_candidate(tdb_bench *bench, tdb_call *call, double rough_ns, double best_ns,
                                 tdb_report *report, tdb_error *error) {
    const size_t first_samples = rough_ns > 3 * BATCH_NS ? 1 : SCREENING_SAMPLES;
    TDB_TRY(take_samples(bench, call, rough_ns, first_samples, report, error));
    const double fastest_ns = report->samples_ns[0];
    if (best_ns > 0 && fastest_ns > HOPELESS_RATIO * best_ns) {
        return TDB_OK;
    }
    const size_t count = within(PATIENCE_NS / fastest_ns, SCREENING_SAMPLES, FULL_SAMPLES);
    TDB_TRY(take_samples(bench, call, fastest_ns, count, report, error));
    /* A kernel that is right only the first time would look fast. */
    return tdb_bench_verify(bench, call, &report->outcome, &rough_ns, error);
}

tdb_status tdb_bench_measure(tdb_bench *bench, const tdb_task *task, tdb_report *report,
                             tdb_error *error) {
    tdb_call call;
    double rough_ns = 0;
    TDB_TRY(tdb_bench_set_up(bench, task->config, &call, error));
    TDB_TRY(tdb_bench_verify(bench, &call, &report->outcome, &rough_ns, error));
    if (report->outcome.status != TDB_RAN_OK) {
        return TDB_OK;
    }
    report->outcome.verified = true;
    /* Leaders all get batches of one length. */
    return task->kind == TDB_TASK_RETIME
               ? take_samples(bench, &call, task->best_ns, RETIME_SAMPLES, report, error)
               : time_candidate(bench, &call, rough_ns, task->best_ns, report, error);
}
