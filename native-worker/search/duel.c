/* Chooses who challenges a library's own pick, and tells who won. */
#include "search/duel.h"

#include "generate/verdicts.h"
#include "search/finals.h"

/* Of the fastest challenger's time. On a ladder, slower ones may be those that serve a neighbour.
 */
#define CHALLENGER_RATIO 1.06

static const tdb_trial *trial_at(const tdb_plan *plan, uint32_t number) {
    return tdb_ledger_trial(plan->ledger, number);
}

bool tdb_has_had_finals(const tdb_plan *plan) {
    return trial_at(plan, plan->pick)->verified;
}

static bool can_challenge(tdb_plan *plan, uint32_t number) {
    const tdb_trial *trial = trial_at(plan, number);
    return tdb_trial_is_ok(trial) && trial->first_ns < trial_at(plan, plan->pick)->first_ns &&
           tdb_find_leader(plan, number) == NULL;
}

/* The fastest within `limit_ns` that is no leader yet, or TDB_NO_NAME. */
static uint32_t next_challenger(tdb_plan *plan, double limit_ns) {
    uint32_t found = TDB_NO_NAME;
    for (uint32_t number = 0; number < plan->ledger->configs.count; number++) {
        if (trial_at(plan, number)->first_ns < limit_ns && can_challenge(plan, number)) {
            found = number;
            limit_ns = trial_at(plan, number)->first_ns;
        }
    }
    return found;
}

static void add_leader(tdb_plan *plan, uint32_t number) {
    plan->leaders[plan->leader_count++] = (tdb_leader){.trial = number};
}

static void add_contenders(tdb_plan *plan) {
    const tdb_names *contenders = &tdb_job_entrants(plan->job, plan->problem)->contenders;
    for (uint32_t left = contenders->count; left > 0 && plan->leader_count < TDB_MAX_FINALISTS;
         left--) {
        const uint32_t number =
            tdb_names_find(&plan->ledger->configs, tdb_names_at(contenders, left - 1));
        if (number != TDB_NO_NAME && can_challenge(plan, number)) {
            add_leader(plan, number);
        }
    }
}

void tdb_choose_challengers(tdb_plan *plan) {
    if (!tdb_trial_is_ok(trial_at(plan, plan->pick))) {
        return;
    }
    uint32_t next = next_challenger(plan, trial_at(plan, plan->pick)->first_ns);
    const bool is_narrow = next != TDB_NO_NAME && plan->job->range.size == '\0';
    const double limit_ns = is_narrow ? CHALLENGER_RATIO * trial_at(plan, next)->first_ns
                                      : trial_at(plan, plan->pick)->first_ns;
    /* The place of one that failed its finals is filled only when none of the others passed. */
    bool has_passed = false;
    bool is_due = !tdb_has_had_finals(plan);
    for (; next != TDB_NO_NAME && plan->leader_count < TDB_MAX_LEADERS;
         next = next_challenger(plan, limit_ns)) {
        is_due |= !has_passed && !trial_at(plan, next)->verified;
        has_passed |= trial_at(plan, next)->verified;
        add_leader(plan, next);
    }
    const size_t first_contender = plan->leader_count;
    add_contenders(plan);
    for (size_t position = first_contender; position < plan->leader_count; position++) {
        is_due |= !trial_at(plan, plan->leaders[position].trial)->verified;
    }
    add_leader(plan, plan->pick);
    plan->leader_count = is_due ? plan->leader_count : 0;
}

uint32_t tdb_duel_winner(const tdb_plan *plan) {
    const tdb_trial *pick = trial_at(plan, plan->pick);
    uint32_t winner = plan->pick;
    for (uint32_t number = 0; number < plan->ledger->configs.count; number++) {
        const tdb_trial *trial = trial_at(plan, number);
        if (trial->verified && trial->round == pick->round &&
            trial->ns < trial_at(plan, winner)->ns &&
            tdb_is_faster_beyond_noise(trial->ns, trial->spread, pick->ns, pick->spread)) {
            winner = number;
        }
    }
    return winner;
}
