/* Runs a library's solutions on a prepared problem. */
#include "blas/trials.h"

#include "generate/verdicts.h"

/* A first launch that is this far behind the best is not worth a second. It may be slow only for
 * being the first, so the margin is wide. */
#define LOST_RATIO 1.5
#define LOST_MARGIN_NS 500e3

enum {
    BALLAST_BYTES = 128 << 20,
    HOLD_STEP_BYTES = 16 << 10,
};

static tdb_status launch(void *subject, tdb_error *error) {
    tdb_blas_trials *trials = subject;
    void *matrices[TDB_MATRIX_COUNT];
    tdb_address_operands(&trials->operands, trials->next_copy, matrices);
    trials->next_copy = (trials->next_copy + 1) % trials->operands.copy_count;
    const int status = trials->library->launch(matrices);
    if (status == 0) {
        return TDB_OK;
    }
    /* A library reports a fault of an earlier launch like a refusal of this one. */
    TDB_HIP_TRY(&trials->watch, record_event(trials->watch.events[0], NULL), "running");
    TDB_HIP_TRY(&trials->watch, await_event(trials->watch.events[0]), "running");
    return TDB_FAIL(error, TDB_ERROR_INPUT, "the library refuses it with status %d", status);
}

static tdb_status hold(void *subject, int64_t steps, tdb_error *error) {
    tdb_blas_trials *trials = subject;
    for (size_t left = (size_t)steps * HOLD_STEP_BYTES; left > 0;) {
        const size_t bytes = tdb_smaller(left, BALLAST_BYTES);
        TDB_HIP_TRY(&trials->watch, set_bytes(trials->ballast, 0, bytes, NULL), "waiting");
        left -= bytes;
    }
    return TDB_OK;
}

tdb_status tdb_trials_start(tdb_blas_trials *trials, tdb_error *error) {
    trials->watch = (tdb_stopwatch){trials->operands.hip, trials, launch, .hold = hold};
    TDB_HIP_TRY(&trials->watch, allocate(&trials->ballast, BALLAST_BYTES), "allocating");
    return tdb_stopwatch_start(&trials->watch, error);
}

/* The copies hold different numbers, so results are always those of the first. */
static tdb_status compute_result(tdb_blas_trials *trials, tdb_error *error) {
    const size_t next_copy = trials->next_copy;
    TDB_TRY(tdb_reset_result(&trials->operands, error));
    trials->next_copy = 0;
    const tdb_status status = launch(trials, error);
    trials->next_copy = next_copy;
    return status;
}

tdb_status tdb_trials_prepare(tdb_blas_trials *trials, const tdb_blas_request *request,
                              tdb_error *error) {
    trials->request = *request;
    trials->next_copy = 0;
    tdb_names_free(&trials->checked);
    TDB_TRY(tdb_make_operands(&trials->operands, &trials->request.problem, error));
    TDB_TRY(
        trials->library->open(&trials->request, trials->device, &trials->operands.tensors, error));
    TDB_TRY(trials->library->choose(NULL, error));
    TDB_TRY(compute_result(trials, error));
    return tdb_take_reference(&trials->reference, &trials->operands, error);
}

static tdb_status retime(tdb_blas_trials *trials, const tdb_task *task, tdb_report *report,
                         tdb_error *error) {
    const tdb_text solution = tdb_text_of(task->config);
    if (tdb_names_find(&trials->checked, solution) == TDB_NO_NAME) {
        TDB_TRY(compute_result(trials, error));
        TDB_TRY(tdb_compare_with_reference(&trials->reference, &trials->operands, &report->outcome,
                                           error));
    }
    if (report->outcome.status != TDB_RAN_OK) {
        return TDB_OK;
    }
    bool is_new = false;
    TDB_TRY(tdb_names_add_new(&trials->checked, solution, &is_new, error));
    report->outcome.verified = true;
    return tdb_stopwatch_retime(&trials->watch, task->best_ns, report, error);
}

/* The first launch loads the kernel, and the GPU waits for the host meanwhile. */
static tdb_status screen(tdb_blas_trials *trials, const tdb_task *task, bool is_own_pick,
                         tdb_report *report, tdb_error *error) {
    double ns = 0;
    double host_ns = 0;
    TDB_TRY(tdb_stopwatch_run_once(&trials->watch, &ns, &host_ns, error));
    const double rough_ns = ns > host_ns + 1 ? ns - host_ns : 1;
    const double best_ns = is_own_pick ? 0 : task->best_ns;
    if (best_ns > 0 && rough_ns > LOST_RATIO * best_ns + LOST_MARGIN_NS) {
        tdb_outcome_summarise(&report->outcome, &ns, 1);
        return TDB_OK;
    }
    /* Where the loading hid the launch, its time may be anything up to the whole. */
    if (host_ns > rough_ns) {
        TDB_TRY(tdb_stopwatch_run_once(&trials->watch, &ns, &host_ns, error));
    }
    bool is_hopeful = false;
    return tdb_stopwatch_screen(&trials->watch, ns, best_ns, report, &is_hopeful, error);
}

tdb_status tdb_trials_measure(tdb_blas_trials *trials, const tdb_task *task, tdb_report *report,
                              tdb_error *error) {
    const bool is_own_pick = tdb_same(task->config, TDB_OWN_PICK);
    TDB_TRY(trials->library->choose(is_own_pick ? NULL : task->config, error));
    return task->kind == TDB_TASK_RETIME ? retime(trials, task, report, error)
                                         : screen(trials, task, is_own_pick, report, error);
}
