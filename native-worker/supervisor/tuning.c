/* Hands out one problem's orders, and turns their reports into rows. */
#include "supervisor/tuning.h"

#include <stdio.h>

#include "search/finals.h"

enum {
    BACKLOG = 24 /* orders, that repay preparing their problem */
};

static tdb_order *orders_of(const tdb_tuning *tuning) {
    return TDB_ITEMS(tdb_order, tuning->plan.orders);
}

static size_t order_count(const tdb_tuning *tuning) {
    return TDB_ITEM_COUNT(tdb_order, tuning->plan.orders);
}

static tdb_status begin_step(tdb_tuning *tuning) {
    const tdb_plan *plan = &tuning->plan;
    const uint32_t best = tdb_ledger_best(plan->ledger);
    tuning->best_ns = best != TDB_NO_NAME ? tdb_ledger_trial(plan->ledger, best)->ns : 0;
    tuning->next_order = 0;
    tuning->has_worked |= !plan->is_done && plan->task != TDB_TASK_LIST;
    if (!plan->is_done && !plan->job->dry_run) {
        TDB_TRY(tdb_builds_request(tuning->builds, plan, &tuning->fixture));
    }
    for (size_t position = 0; position < order_count(tuning); position++) {
        TDB_TRY(tdb_builds_request(tuning->builds, plan, &orders_of(tuning)[position]));
    }
    return TDB_OK;
}

tdb_status tdb_tuning_open(tdb_tuning *tuning, size_t problem, tdb_results *results,
                           tdb_builds *builds, tdb_learner *learner) {
    *tuning =
        (tdb_tuning){.results = results, .builds = builds, .fixture = {TDB_NO_NAME, TDB_NO_BUILD}};
    TDB_TRY(
        tdb_plan_open(&tuning->plan, results->job, problem, &results->ledgers[problem], learner));
    return begin_step(tuning);
}

static tdb_status record(tdb_tuning *tuning, uint32_t trial, const tdb_outcome *outcome) {
    const tdb_plan *plan = &tuning->plan;
    tdb_results_add(tuning->results, plan->problem, trial,
                    tdb_ledger_next_round(plan->ledger, trial), outcome);
    if (outcome->status == TDB_RAN_OK) {
        const bool leads = tuning->best_ns == 0 || outcome->median_ns < tuning->best_ns;
        tuning->best_ns = leads ? outcome->median_ns : tuning->best_ns;
    } else if (tuning->trouble[0] == '\0' || (outcome->status != TDB_RAN_INVALID &&
                                              strncmp(tuning->trouble, "invalid", 7) == 0)) {
        snprintf(tuning->trouble, sizeof tuning->trouble, "%s: %s",
                 tdb_run_status_name(outcome->status), outcome->note);
    }
    return outcome->status == TDB_RAN_INVALID
               ? tdb_tally_add(&tuning->pruned,
                               outcome->note[0] != '\0' ? outcome->note : "invalid", 1,
                               plan->job->run->error)
               : TDB_OK;
}

static tdb_status take_result(tdb_tuning *tuning, uint32_t trial, const tdb_report *report) {
    tdb_plan *plan = &tuning->plan;
    if (plan->task == TDB_TASK_MEASURE) {
        return record(tuning, trial, &report->outcome);
    }
    if (plan->task == TDB_TASK_RETIME) {
        tdb_leader_note(tdb_find_leader(plan, trial), report);
        return TDB_OK;
    }
    tdb_outcome outcome = report->outcome;
    if (outcome.status == TDB_RAN_OK) {
        const tdb_trial *winner = tdb_ledger_trial(plan->ledger, trial);
        outcome = (tdb_outcome){TDB_RAN_OK, true, winner->ns, winner->spread, winner->samples, ""};
    }
    return record(tuning, trial, &outcome);
}

/* The leaders' rows are of one round, and written together. */
static tdb_status end_step(tdb_tuning *tuning) {
    tdb_plan *plan = &tuning->plan;
    const uint32_t round = plan->ledger->last_round + 1;
    for (const tdb_leader *leader = plan->leaders; leader < plan->leaders + plan->leader_count;
         leader++) {
        tdb_results_add(tuning->results, plan->problem, leader->trial, round, &leader->outcome);
    }
    TDB_TRY(tdb_plan_advance(plan));
    return begin_step(tuning);
}

/* Brings to the front the first order that has nothing to wait for. Passes keep their order. */
static tdb_readiness bring_forward(tdb_tuning *tuning, tdb_outcome *outcome) {
    tdb_order *orders = orders_of(tuning);
    const size_t first = tuning->next_order;
    for (size_t position = first; position < order_count(tuning); position++) {
        const tdb_order order = orders[position];
        const tdb_readiness readiness =
            tdb_builds_screen(tuning->builds, &tuning->plan, order, outcome);
        if (readiness != TDB_BUILD_PENDING) {
            memmove(orders + first + 1, orders + first, (position - first) * sizeof order);
            orders[first] = order;
            return readiness;
        }
        if (tuning->plan.task == TDB_TASK_RETIME) {
            break;
        }
    }
    return TDB_BUILD_PENDING;
}

static bool is_dropped_leader(tdb_tuning *tuning, uint32_t trial) {
    const tdb_leader *leader = tdb_find_leader(&tuning->plan, trial);
    return leader != NULL && leader->outcome.status != TDB_RAN_OK;
}

tdb_status tdb_tuning_settle(tdb_tuning *tuning) {
    tdb_report report = {0};
    tuning->has_order = false;
    const tdb_readiness fixture =
        tdb_builds_screen(tuning->builds, &tuning->plan, tuning->fixture, &report.outcome);
    if (fixture == TDB_BUILD_REJECTED) {
        return TDB_FAIL(tuning->plan.job->run->error, TDB_ERROR_INPUT,
                        "the kernel's reference does not compile for %s: %s",
                        tuning->plan.job->provenance.device.arch, report.outcome.note);
    }
    while (fixture == TDB_BUILD_READY && !tuning->plan.is_done && !tuning->is_abandoned) {
        if (tuning->next_order == order_count(tuning)) {
            if (tuning->in_flight > 0) {
                break;
            }
            TDB_TRY(end_step(tuning));
            continue;
        }
        const tdb_readiness readiness = bring_forward(tuning, &report.outcome);
        const uint32_t trial = orders_of(tuning)[tuning->next_order].trial;
        if (readiness == TDB_BUILD_REJECTED) {
            TDB_TRY(take_result(tuning, trial, &report));
        } else if (readiness == TDB_BUILD_PENDING || !is_dropped_leader(tuning, trial)) {
            tuning->has_order = readiness == TDB_BUILD_READY;
            break;
        }
        tuning->next_order++;
    }
    tuning->can_prepare =
        fixture == TDB_BUILD_READY && !tuning->plan.is_done && !tuning->is_abandoned;
    return TDB_OK;
}

bool tdb_tuning_has_backlog(const tdb_tuning *tuning) {
    size_t ready = 0;
    for (size_t position = tuning->next_order;
         tuning->has_order && position < order_count(tuning) && ready < BACKLOG; position++) {
        ready += !tdb_builds_is_pending(tuning->builds, orders_of(tuning)[position]);
    }
    return ready == BACKLOG;
}

tdb_order tdb_tuning_take_order(tdb_tuning *tuning, tdb_task *task) {
    const tdb_plan *plan = &tuning->plan;
    const tdb_order order = orders_of(tuning)[tuning->next_order++];
    *task = (tdb_task){plan->task, .problem = plan->problem, .best_ns = tuning->best_ns};
    if (order.trial != TDB_NO_NAME) {
        tdb_text_copy(tdb_text_of(tdb_ledger_config(plan->ledger, order.trial)), task->config,
                      sizeof task->config);
    }
    tuning->in_flight++;
    tuning->has_order = false;
    return order;
}

static tdb_status take_partial(tdb_tuning *tuning, const tdb_report *report) {
    tdb_plan *plan = &tuning->plan;
    tdb_error *error = plan->job->run->error;
    if (plan->task == TDB_TASK_LIST) {
        return tdb_space_add(&plan->pool, tdb_text_of(report->config), error);
    }
    uint32_t trial = 0;
    tuning->swept++;
    if (tdb_excluded_by(plan->job, report->config) != NULL) {
        return TDB_OK;
    }
    TDB_TRY(tdb_ledger_enter(plan->ledger, tdb_text_of(report->config), &trial, error));
    return tdb_plan_needs(plan, trial) ? record(tuning, trial, &report->outcome) : TDB_OK;
}

static void end_whole_task(tdb_tuning *tuning, const tdb_outcome *outcome) {
    tdb_plan *plan = &tuning->plan;
    if (plan->task == TDB_TASK_LIST && outcome->status != TDB_RAN_OK) {
        tdb_tuning_abandon(tuning, "listing its space", outcome->note);
    } else if (plan->task == TDB_TASK_SWEEP && outcome->status == TDB_RAN_OK) {
        tdb_plan_note_whole_sweep(plan);
    } else if (plan->task == TDB_TASK_SWEEP && tdb_stop_signal() == 0) {
        char text[512];
        tdb_problem_format(tdb_job_problem(plan->job, plan->problem), text, sizeof text);
        tdb_host_tell(plan->job->run->host, "tunedb: warning: %s: the sweep ended early (%s). %s",
                      text, outcome->note,
                      plan->job->only_sweeps ? "This build cannot time the rest"
                                             : "The rest is timed one by one");
    }
}

tdb_status tdb_tuning_receive(tdb_tuning *tuning, tdb_order order, const tdb_report *report) {
    if (report->partial) {
        return take_partial(tuning, report);
    }
    tuning->in_flight--;
    if (order.trial == TDB_NO_NAME) {
        end_whole_task(tuning, &report->outcome);
        return TDB_OK;
    }

    tdb_trial *trial = tdb_ledger_trial(tuning->plan.ledger, order.trial);
    if (tdb_deserves_another_try(report, &trial->was_interrupted)) {
        orders_of(tuning)[--tuning->next_order] = order;
        return TDB_OK;
    }
    return take_result(tuning, order.trial, report);
}

void tdb_tuning_abandon(tdb_tuning *tuning, const char *doing, const char *why) {
    snprintf(tuning->trouble, sizeof tuning->trouble, "%s failed: %s", doing, why);
    tuning->is_abandoned = true;
    tuning->can_prepare = false;
    tuning->has_order = false;
}

bool tdb_tuning_is_over(const tdb_tuning *tuning) {
    return (tuning->plan.is_done || tuning->is_abandoned) && tuning->in_flight == 0;
}

double tdb_tuning_share_done(const tdb_tuning *tuning) {
    static const double greedy_marks[] = {0, 0.65, 0.9, 0.95};
    const tdb_plan *plan = &tuning->plan;
    if (plan->task == TDB_TASK_SWEEP || plan->task == TDB_TASK_LIST) {
        const size_t expected = plan->expected > tuning->swept ? plan->expected : 0;
        return expected > 0 ? 0.95 * (double)tuning->swept / (double)expected : 0;
    }
    if (plan->task != TDB_TASK_MEASURE || plan->is_done) {
        return greedy_marks[TDB_GREEDY_PHASES];
    }
    if (plan->is_guided) {
        return greedy_marks[TDB_GREEDY_PHASES] * (double)plan->guide.timed_count /
               (double)plan->guide.quota;
    }
    const double start = plan->space == TDB_SPACE_GREEDY ? greedy_marks[plan->phase - 1] : 0;
    const double share =
        (double)(tuning->next_order - tuning->in_flight) / (double)order_count(tuning);
    return start + share * (greedy_marks[plan->phase] - start);
}

void tdb_tuning_close(tdb_tuning *tuning) {
    tdb_plan_close(&tuning->plan);
    tdb_tally_free(&tuning->pruned);
}
