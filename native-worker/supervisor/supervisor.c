/* The event loop that gives problems to lanes until the job ends. */
#include "supervisor/supervisor.h"

#include <stdlib.h>

#include "job/ladder.h"
#include "process/clock.h"
#include "report/progress.h"
#include "report/summary.h"
#include "supervisor/lane.h"

#define TICK_S 0.1

enum {
    /* Problems that are opened before their turn, so that their kernels compile meanwhile. */
    LOOKAHEAD = 8,
    /* Enough to halve a gap three times and to probe it. Noise must not move winners about for
     * ever. */
    MAX_REFINEMENTS = 8,
};

typedef struct {
    const tdb_job *job;
    tdb_results results;
    tdb_builds builds;
    tdb_summary summary;
    tdb_progress progress;
    tdb_lane lanes[TDB_MAX_GPUS];
    size_t lane_count;
    tdb_helper *helpers[TDB_MAX_HELPERS];
    size_t helper_count;
    tdb_tuning *open[TDB_MAX_GPUS + LOOKAHEAD]; /* in the problems' order */
    size_t open_count;
    size_t next_turn;
    tdb_learner learner;
    bool has_told_of_greedy;
    bool is_refining; /* an earlier pass has been through the job */
} supervisor;

static tdb_status close_tuning(supervisor *state, size_t position) {
    tdb_tuning *tuning = state->open[position];
    const tdb_plan *plan = &tuning->plan;
    tdb_status status = tdb_summary_add(&state->summary, tuning);
    if (status == TDB_OK && state->job->learns && plan->is_done) {
        status = tdb_remember(&state->learner.experience, state->job, plan->problem, plan->ledger);
    }
    state->progress.finished++;
    state->progress.worked += tuning->has_worked;
    for (size_t lane = 0; lane < state->lane_count; lane++) {
        if (state->lanes[lane].tuning == tuning) {
            tdb_lane_serve(&state->lanes[lane], NULL);
        }
    }
    tdb_tuning_close(tuning);
    tdb_ledger_free(tuning->plan.ledger);
    free(tuning);
    state->open_count--;
    for (; position < state->open_count; position++) {
        state->open[position] = state->open[position + 1];
    }
    return status;
}

static tdb_status open_tuning(supervisor *state) {
    const tdb_job *job = state->job;
    tdb_tuning *tuning = malloc(sizeof *tuning);
    TDB_TRY(tuning != NULL ? TDB_OK : TDB_FAIL_MEMORY(job->run->error));
    state->open[state->open_count++] = tuning;
    const tdb_pioneers *pioneers = &state->learner.pioneers;
    tdb_learner *learner =
        job->learns && state->next_turn >= pioneers->count ? &state->learner : NULL;
    TDB_TRY(tdb_tuning_open(tuning, tdb_problem_in_turn(pioneers, state->next_turn++),
                            &state->results, &state->builds, learner));
    if (job->space == TDB_SPACE_QUICK && tuning->plan.space == TDB_SPACE_GREEDY &&
        !state->has_told_of_greedy) {
        state->has_told_of_greedy = true;
        tdb_host_tell(job->run->host, "tunedb: note: where the database has no quick list for this "
                                      "kernel and device, the search is greedy");
    }
    return TDB_OK;
}

/* A dry run takes each order that could run as done. */
static tdb_status settle(const supervisor *state, tdb_tuning *tuning) {
    TDB_TRY(tdb_tuning_settle(tuning));
    while (state->job->dry_run && tuning->has_order) {
        tdb_task task;
        const tdb_order order = tdb_tuning_take_order(tuning, &task);
        TDB_TRY(
            tdb_tuning_receive(tuning, order, &(tdb_report){.outcome = {.status = TDB_RAN_OK}}));
        TDB_TRY(tdb_tuning_settle(tuning));
    }
    return TDB_OK;
}

static tdb_status settle_all(supervisor *state) {
    for (size_t position = 0; position < state->open_count;) {
        TDB_TRY(settle(state, state->open[position]));
        if (tdb_tuning_is_over(state->open[position])) {
            TDB_TRY(close_tuning(state, position));
        } else {
            position++;
        }
    }
    return TDB_OK;
}

static bool has_room(const supervisor *state) {
    const size_t most = state->lane_count + (state->job->compiler != NULL ? LOOKAHEAD : 0);
    /* The others learn from the pioneers, and so wait for the last of them. */
    const bool must_wait = state->job->learns &&
                           state->next_turn == state->learner.pioneers.count &&
                           state->open_count > 0;
    return state->next_turn < tdb_job_problem_count(state->job) && !must_wait &&
           (state->open_count < most || state->open_count == 0);
}

/* The first lane that serves it, or NULL. */
static const tdb_lane *owner_of(const supervisor *state, const tdb_tuning *tuning) {
    for (const tdb_lane *lane = state->lanes; lane < state->lanes + state->lane_count; lane++) {
        if (lane->tuning == tuning) {
            return lane;
        }
    }
    return NULL;
}

/* While its own problem waits for the compiler, a lane turns to one that has plenty to time. */
static tdb_tuning *keep_busy(const supervisor *state, tdb_tuning *own) {
    const bool waits = !own->has_order && own->plan.task == TDB_TASK_MEASURE;
    for (size_t position = 0; waits && position < state->open_count; position++) {
        tdb_tuning *other = state->open[position];
        if (owner_of(state, other) == NULL && tdb_tuning_has_backlog(other)) {
            return other;
        }
    }
    return own;
}

/* A problem has one GPU at a time. Only when none is left to start do others help with its search,
 * and its leaders are still compared on one. */
static tdb_tuning *choose_tuning(const supervisor *state, const tdb_lane *lane) {
    if (tdb_lane_is_retired(lane)) {
        return NULL;
    }
    if (lane->tuning != NULL &&
        (owner_of(state, lane->tuning) == lane || lane->tuning->plan.task == TDB_TASK_MEASURE)) {
        return keep_busy(state, lane->tuning);
    }
    tdb_tuning *helped = NULL;
    for (size_t position = 0; position < state->open_count; position++) {
        tdb_tuning *tuning = state->open[position];
        if (owner_of(state, tuning) == NULL) {
            return tuning;
        }
        const bool needs_help = tuning->has_order && tuning->plan.task == TDB_TASK_MEASURE;
        helped = helped == NULL && needs_help && !has_room(state) ? tuning : helped;
    }
    return helped;
}

static tdb_status employ_lanes(supervisor *state) {
    const tdb_job *job = state->job;
    bool any_left = state->lane_count == 0;
    for (tdb_lane *lane = state->lanes; lane < state->lanes + state->lane_count; lane++) {
        any_left |= !tdb_lane_is_retired(lane);
        if (lane->helper.is_busy) {
            continue;
        }
        tdb_lane_serve(lane, choose_tuning(state, lane));
        TDB_TRY(tdb_lane_work(lane, job));
        /* Its next order may be for the next lane. */
        TDB_TRY(lane->tuning != NULL && state->lane_count > 1 ? tdb_tuning_settle(lane->tuning)
                                                              : TDB_OK);
    }
    return any_left ? TDB_OK
                    : TDB_FAIL(job->run->error, TDB_ERROR_IO,
                               "the GPU keeps failing: %s. Once it works, the same command goes on",
                               state->lanes[0].trouble);
}

static void show_progress(supervisor *state) {
    state->progress.partial = 0;
    for (size_t position = 0; position < state->open_count; position++) {
        state->progress.partial += tdb_tuning_share_done(state->open[position]);
    }
    tdb_progress_show(&state->progress, &state->results);
}

static tdb_status collect(supervisor *state) {
    for (size_t lane = 0; lane < state->lane_count; lane++) {
        TDB_TRY(tdb_lane_collect(&state->lanes[lane], state->job));
    }
    tdb_builds_collect(&state->builds);
    TDB_TRY(settle_all(state));
    return tdb_results_flush(&state->results, false);
}

static tdb_status work(supervisor *state) {
    const tdb_job *job = state->job;
    const double end = job->budget_s > 0 ? job->started_at + job->budget_s : 1e300;
    while (state->open_count > 0 || has_room(state)) {
        if (tdb_stop_signal() != 0 || tdb_now() >= end) {
            state->summary.stop = tdb_stop_signal() != 0 ? "signal" : "budget";
            break;
        }
        TDB_TRY(has_room(state) ? open_tuning(state) : TDB_OK);
        TDB_TRY(collect(state));
        /* Rows are saved before the next task starts, so a crash can cost only that task. */
        TDB_TRY(employ_lanes(state));
        TDB_TRY(tdb_builds_work(&state->builds));
        show_progress(state);
        const double next = tdb_now() + (has_room(state) || state->open_count == 0 ? 0 : TICK_S);
        tdb_helpers_await(state->helpers, state->helper_count, next < end ? next : end);
    }
    TDB_TRY(collect(state));
    return tdb_results_flush(&state->results, true);
}

/* `earlier_rows` are those that the job has added before, by status. */
static tdb_status run(supervisor *state, const uint64_t *earlier_rows) {
    const tdb_job *job = state->job;
    TDB_TRY(tdb_results_open(&state->results, job));
    state->lane_count = job->dry_run ? 0 : job->device_count;
    for (size_t lane = 0; lane < state->lane_count; lane++) {
        state->lanes[lane].device = job->devices[lane];
        state->helpers[state->helper_count++] = &state->lanes[lane].helper;
    }
    state->helper_count +=
        tdb_builds_list_helpers(&state->builds, state->helpers + state->helper_count);
    memcpy(state->results.new_rows, earlier_rows, sizeof state->results.new_rows);
    tdb_progress_begin(&state->progress, &state->results, state->is_refining);
    tdb_catch_stop_signals();
    return work(state);
}

static tdb_status finish(supervisor *state, tdb_status status) {
    tdb_helpers_stop(state->helpers, state->helper_count);
    tdb_host_end_progress(state->job->run->host);
    while (state->open_count > 0) {
        const tdb_status closed = close_tuning(state, 0);
        status = status == TDB_OK ? closed : status;
    }
    return status;
}

/* Goes once through the job's problems. The summary is written unless the job has grown. */
static tdb_status make_pass(tdb_job *job, const tdb_pioneers *pioneers, int pass,
                            uint64_t *new_rows, bool *has_grown) {
    supervisor *state = TDB_NEW(&job->run->arena, supervisor, 1);
    TDB_TRY(state != NULL ? TDB_OK : TDB_FAIL_MEMORY(job->run->error));
    state->job = state->builds.job = state->summary.job = job;
    state->is_refining = pass > 0;
    state->learner.pioneers = *pioneers;
    const bool may_grow = job->range.size != '\0' && pass < MAX_REFINEMENTS;
    tdb_status status = finish(state, run(state, new_rows));
    tdb_results_close(&state->results);
    memcpy(new_rows, state->results.new_rows, sizeof state->results.new_rows);
    *has_grown = false;
    if (status == TDB_OK && may_grow && state->summary.stop == NULL) {
        status = tdb_refine_ladders(job, state->results.path, has_grown);
    }
    if (status == TDB_OK && !*has_grown) {
        tdb_summary_write(&state->summary, &state->results, tdb_now() - job->started_at);
    }
    tdb_summary_free(&state->summary);
    tdb_builds_free(&state->builds);
    tdb_experience_free(&state->learner.experience);
    return status;
}

tdb_status tdb_supervise(tdb_job *job) {
    uint64_t new_rows[TDB_RAN_COUNT] = {0};
    bool has_grown = true;
    tdb_pioneers pioneers = {0};
    TDB_TRY(job->learns ? tdb_choose_pioneers(job, &pioneers) : TDB_OK);
    for (int pass = 0; has_grown; pass++) {
        TDB_TRY(make_pass(job, &pioneers, pass, new_rows, &has_grown));
    }
    return TDB_OK;
}
