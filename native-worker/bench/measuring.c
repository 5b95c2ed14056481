/* Checks a kernel's config, and has the stopwatch time it. */
#include "bench/bench.h"

static tdb_status launch(void *subject, tdb_error *error) {
    tdb_bench *bench = subject;
    return tdb_bench_launch(bench, &bench->measured, error);
}

static tdb_status hold(void *subject, int64_t steps, tdb_error *error) {
    tdb_bench *bench = subject;
    void *arguments[] = {&steps, &bench->verdict};
    return tdb_bench_launch_helper(bench, bench->hold, 1, arguments, error);
}

tdb_status tdb_bench_start(tdb_bench *bench, tdb_error *error) {
    bench->watch =
        (tdb_stopwatch){bench->hip, bench, launch, .hold = bench->cache_bytes > 0 ? hold : NULL};
    TDB_TRY(tdb_stopwatch_start(&bench->watch, error));
    TDB_HIP_TRY(bench, allocate(&bench->verdict, TDB_GUARD_BYTES), "allocating");
    return TDB_OK;
}

tdb_status tdb_bench_measure(tdb_bench *bench, const tdb_task *task, tdb_report *report,
                             tdb_error *error) {
    double rough_ns = 0;
    TDB_TRY(tdb_bench_set_up(bench, task->config, &bench->measured, error));
    TDB_TRY(tdb_bench_verify(bench, &report->outcome, &rough_ns, error));
    if (report->outcome.status != TDB_RAN_OK) {
        return TDB_OK;
    }
    report->outcome.verified = true;
    if (task->kind == TDB_TASK_RETIME) {
        return tdb_stopwatch_retime(&bench->watch, task->best_ns, report, error);
    }
    bool is_hopeful = false;
    TDB_TRY(
        tdb_stopwatch_screen(&bench->watch, rough_ns, task->best_ns, report, &is_hopeful, error));
    /* A kernel that is right only the first time would look fast. */
    return is_hopeful ? tdb_bench_verify(bench, &report->outcome, &rough_ns, error) : TDB_OK;
}
