/* Decides the next step in tuning one problem. */
#include "search/plan.h"

#include "backends/backend.h"
#include "search/duel.h"
#include "search/finals.h"
#include "search/greedy.h"
#include "search/learned.h"

enum {
    /* Past this many, a sweep's parallel compiles outweigh timing the finished part again. */
    WORTH_A_NEW_SWEEP = 1000
};

bool tdb_plan_needs(const tdb_plan *plan, uint32_t trial) {
    const tdb_trial *known = tdb_ledger_trial(plan->ledger, trial);
    return known->round == 0 ||
           (plan->job->retries && known->status != TDB_RAN_OK && !known->is_fresh);
}

static void add_order(tdb_plan *plan, tdb_task_kind task, uint32_t trial) {
    plan->task = task;
    tdb_buffer_add(&plan->orders, &(tdb_order){trial, TDB_NO_BUILD}, sizeof(tdb_order));
}

static void want(tdb_plan *plan, uint32_t number) {
    tdb_trial *trial = tdb_ledger_trial(plan->ledger, number);
    if (!trial->is_candidate && tdb_plan_needs(plan, number)) {
        add_order(plan, TDB_TASK_MEASURE, number);
    }
    trial->is_candidate = true;
}

static tdb_status search(tdb_plan *plan, const tdb_names *configs) {
    tdb_error *error = plan->job->run->error;
    for (uint32_t position = 0; position < configs->count; position++) {
        const tdb_text config = tdb_names_at(configs, position);
        const char *rule = tdb_excluded_by(plan->job, config.start);
        uint32_t number = 0;
        if (rule != NULL) {
            TDB_TRY(tdb_tally_add(&plan->pool.removed, rule, 1, error));
            continue;
        }
        TDB_TRY(tdb_ledger_enter(plan->ledger, config, &number, error));
        tdb_ledger_trial(plan->ledger, number)->is_searched = true;
        want(plan, number);
    }
    return TDB_OK;
}

static const char *best_searched(const tdb_ledger *ledger) {
    const char *best = NULL;
    double best_ns = 0;
    for (uint32_t number = 0; number < ledger->configs.count; number++) {
        const tdb_trial *trial = tdb_ledger_trial(ledger, number);
        if (trial->is_searched && trial->timings > 0 &&
            (best == NULL || trial->first_ns < best_ns)) {
            best = tdb_ledger_config(ledger, number);
            best_ns = trial->first_ns;
        }
    }
    return best;
}

static tdb_status choose_greedily(tdb_plan *plan, tdb_space *chosen) {
    const tdb_job *job = plan->job;
    if (!tdb_library_enumerates(job)) {
        return tdb_greedy_choose(job, &plan->pool.configs, plan->ledger, plan->phase, chosen);
    }
    const char *best = best_searched(plan->ledger);
    TDB_TRY(best != NULL ? tdb_ask_library(job, plan->problem, plan->phase, best, chosen) : TDB_OK);
    return tdb_tally_merge(&plan->pool.removed, &chosen->removed, job->run->error);
}

static bool has_own_list(const tdb_plan *plan) {
    return plan->space == TDB_SPACE_QUICK && plan->advice.has_table && !plan->job->only_sweeps;
}

/* On a space that has changed, the pick's old time would be held against new ones from another day.
 */
static void time_pick_again(tdb_plan *plan) {
    if (plan->pick == TDB_NO_NAME || plan->has_ordered_pick || plan->job->backend->list != NULL ||
        plan->job->backend->sweeps || plan->job->backend->times_library) {
        return;
    }
    const tdb_trial *pick = tdb_ledger_trial(plan->ledger, plan->pick);
    const bool has_grown =
        plan->orders.size > 0 && (tdb_ledger_is_confirmed(plan->ledger) || pick->is_filled);
    if (tdb_trial_is_ok(pick) && !pick->is_fresh && (has_grown || plan->ledger->has_other_space)) {
        plan->has_ordered_pick = true;
        add_order(plan, TDB_TASK_MEASURE, plan->pick);
    }
}

/* With several GPUs, the problems that have ended differ from run to run, and so would the choice.
 */
static bool has_had_its_quota(const tdb_plan *plan) {
    return !plan->job->retries && !plan->job->backend->times_library &&
           tdb_ledger_is_confirmed(plan->ledger) &&
           plan->ledger->configs.count >= tdb_usual_quota(plan->pool.configs.count);
}

/* All batches are one phase. */
static tdb_status search_next_batch(tdb_plan *plan) {
    tdb_space chosen = {0};
    tdb_status status = has_had_its_quota(plan) ? TDB_OK : tdb_choose_as_guided(plan, &chosen);
    status = status == TDB_OK ? search(plan, &chosen.configs) : status;
    plan->phase = chosen.configs.count > 0 ? 1 : TDB_GREEDY_PHASES;
    tdb_space_free(&chosen);
    return status;
}

/* Listed configs that have no rows can only be reached by sweeping their whole space. */
static tdb_status sweep_if_incomplete(tdb_plan *plan) {
    TDB_TRY(search(plan, &plan->pool.configs));
    const bool is_due = plan->orders.size > 0 && !plan->has_swept;
    tdb_buffer_truncate(&plan->orders, 0);
    if (is_due) {
        add_order(plan, TDB_TASK_SWEEP, TDB_NO_NAME);
    }
    plan->phase = TDB_GREEDY_PHASES;
    return TDB_OK;
}

static tdb_status begin_phase(tdb_plan *plan) {
    const tdb_job *job = plan->job;
    const bool is_greedy = plan->space == TDB_SPACE_GREEDY;
    if (job->only_sweeps) {
        return sweep_if_incomplete(plan);
    }
    /* A replay can tell the pick's speed only where the search comes by it. */
    if (++plan->phase == 1 && plan->pick != TDB_NO_NAME && job->backend->list == NULL) {
        want(plan, plan->pick);
    }
    if (plan->phase == 1 && plan->learner != NULL && plan->pool.configs.count > 0) {
        TDB_TRY(tdb_find_guide(plan));
    }
    if (plan->is_guided) {
        TDB_TRY(search(plan, &tdb_job_entrants(job, plan->problem)->contenders));
        return search_next_batch(plan);
    }
    if (is_greedy && (plan->phase > 1 || !tdb_library_enumerates(job))) {
        tdb_space chosen = {0};
        tdb_status status = choose_greedily(plan, &chosen);
        status = status == TDB_OK ? search(plan, &chosen.configs) : status;
        tdb_space_free(&chosen);
        return status;
    }

    TDB_TRY(search(plan, job->configs.count > 0 ? &job->configs
                         : has_own_list(plan)   ? &plan->advice.list.configs
                                                : &plan->pool.configs));
    TDB_TRY(search(plan, &tdb_job_entrants(job, plan->problem)->contenders));
    /* A library appends its quick list to its larger spaces. */
    if (!is_greedy && !plan->has_list && job->configs.count == 0 && tdb_library_enumerates(job)) {
        TDB_TRY(search(plan, &plan->advice.list.configs));
    }
    /* A greedy sweep that ended in an earlier run has been through its own later phases. */
    const bool was_swept =
        plan->has_list && plan->orders.size == 0 && tdb_ledger_is_confirmed(plan->ledger);
    plan->phase = is_greedy && !was_swept ? plan->phase : TDB_GREEDY_PHASES;
    return TDB_OK;
}

static bool is_swept_whole(const tdb_plan *plan) {
    const tdb_job *job = plan->job;
    return job->backend->sweeps && !job->dry_run && job->configs.count == 0 && !has_own_list(plan);
}

static bool is_worth_a_sweep(const tdb_plan *plan) {
    size_t finished = 0;
    for (uint32_t number = 0; number < plan->ledger->configs.count; number++) {
        finished += tdb_ledger_trial(plan->ledger, number)->round > 0;
    }
    return finished == 0 ||
           (!plan->job->only_sweeps && plan->expected > 2 * finished + WORTH_A_NEW_SWEEP);
}

void tdb_plan_note_whole_sweep(tdb_plan *plan) {
    plan->has_list = true;
    plan->space = TDB_SPACE_EXHAUSTIVE;
}

/* Finals come after the search, so a problem that has had them needs the list no more, unless a
 * learned search may have left part of it out. */
static bool needs_list(const tdb_plan *plan) {
    const tdb_job *job = plan->job;
    const bool wants_all = job->space != TDB_SPACE_QUICK && !job->learns;
    return job->backend->times_library && !plan->has_list && job->configs.count == 0 &&
           !tdb_job_entrants(job, plan->problem)->are_all &&
           (job->retries || wants_all || !tdb_has_had_finals(plan));
}

static void order_finals(tdb_plan *plan) {
    const tdb_backend *backend = plan->job->backend;
    if (backend->times_library) {
        tdb_choose_challengers(plan);
    } else {
        tdb_choose_leaders(plan);
    }
    const bool is_unopposed = backend->times_library && plan->leader_count == 1;
    const size_t passes = is_unopposed ? 1 : backend->retime_passes;
    for (size_t turn = 0; turn < passes * plan->leader_count; turn++) {
        /* Every other pass runs backwards, so that a drift in clock speed favours nobody. */
        const size_t place = turn % plan->leader_count;
        const bool backwards = turn / plan->leader_count % 2 == 1;
        add_order(plan, TDB_TASK_RETIME,
                  plan->leaders[backwards ? plan->leader_count - 1 - place : place].trial);
    }
}

static tdb_status take_step(tdb_plan *plan) {
    if (needs_list(plan)) {
        add_order(plan, TDB_TASK_LIST, TDB_NO_NAME);
        plan->has_list = true;
        return TDB_OK;
    }
    if (is_swept_whole(plan) && !plan->has_list) {
        const bool sweeps = plan->learner == NULL && !plan->has_swept && is_worth_a_sweep(plan);
        add_order(plan, sweeps ? TDB_TASK_SWEEP : TDB_TASK_LIST, TDB_NO_NAME);
        plan->has_swept |= sweeps;
        plan->has_list = !sweeps;
        return TDB_OK;
    }
    if (plan->phase < TDB_GREEDY_PHASES) {
        TDB_TRY(begin_phase(plan));
        time_pick_again(plan);
        return TDB_OK;
    }
    order_finals(plan);
    const uint32_t unverified = plan->leader_count == 0 ? tdb_choose_to_verify(plan) : TDB_NO_NAME;
    if (unverified != TDB_NO_NAME) {
        add_order(plan, TDB_TASK_VERIFY, unverified);
    }
    plan->is_done = plan->orders.size == 0;
    return TDB_OK;
}

tdb_status tdb_plan_advance(tdb_plan *plan) {
    tdb_buffer_truncate(&plan->orders, 0);
    plan->leader_count = 0;
    /* A dry run cannot know what follows from timings. */
    plan->is_done = plan->job->dry_run && plan->phase > 0;
    while (plan->orders.size == 0 && !plan->is_done) {
        TDB_TRY(take_step(plan));
        TDB_TRY(tdb_buffer_status(&plan->orders, plan->job->run->error));
    }
    return TDB_OK;
}

static tdb_status gather_pool(tdb_plan *plan) {
    const tdb_job *job = plan->job;
    if (job->configs.count > 0 || job->backend->times_library) {
        return TDB_OK;
    }
    if (has_own_list(plan)) {
        return tdb_tally_merge(&plan->pool.removed, &plan->advice.list.removed, job->run->error);
    }
    if (!tdb_library_enumerates(job)) {
        plan->space = plan->space == TDB_SPACE_QUICK ? TDB_SPACE_GREEDY : plan->space;
        return tdb_whole_space(job, plan->problem, &plan->pool);
    }
    const tdb_status status = tdb_ask_library(job, plan->problem, 1, NULL, &plan->pool);
    if (is_swept_whole(plan)) {
        /* The library's own programs have the last word on its spaces, and on which archs exist. */
        plan->expected = plan->pool.configs.count;
        tdb_names_free(&plan->pool.configs);
        return status == TDB_ERROR_USAGE ? TDB_OK : status;
    }
    if (status == TDB_OK && plan->space == TDB_SPACE_QUICK) {
        return TDB_FAIL(job->run->error, TDB_ERROR_USAGE,
                        "the quick list is in %s's tables. Give them with --db, or choose another "
                        "--space",
                        job->library->title);
    }
    return status;
}

tdb_status tdb_plan_open(tdb_plan *plan, const tdb_job *job, size_t problem, tdb_ledger *ledger,
                         tdb_learner *learner) {
    *plan = (tdb_plan){job, problem, ledger, learner, .pick = TDB_NO_NAME, .space = job->space};
    TDB_TRY(tdb_ask_advice(job, problem, &plan->advice));
    const char *pick = plan->advice.pick;
    if (pick[0] != '\0' && tdb_excluded_by(job, pick) == NULL) {
        TDB_TRY(tdb_ledger_enter(ledger, tdb_text_of(pick), &plan->pick, job->run->error));
    }
    TDB_TRY(gather_pool(plan));
    return tdb_plan_advance(plan);
}

void tdb_plan_close(tdb_plan *plan) {
    tdb_space_free(&plan->advice.list);
    tdb_space_free(&plan->pool);
    tdb_guide_close(&plan->guide);
    tdb_buffer_free(&plan->orders);
}
