/* Chooses the leaders to time again, and the winner to verify. */
#include "search/finals.h"

#define LEADER_RATIO 1.06

enum {
    /* When this many winners fail, the verifier is more likely to blame than they are. */
    MAX_FAILED_WINNERS = 5
};

tdb_leader *tdb_find_leader(tdb_plan *plan, uint32_t trial) {
    for (size_t position = 0; position < plan->leader_count; position++) {
        if (plan->leaders[position].trial == trial) {
            return &plan->leaders[position];
        }
    }
    return NULL;
}

/* The fastest within `limit_ns` that is no leader yet, or TDB_NO_NAME. */
static uint32_t next_leader(tdb_plan *plan, double limit_ns) {
    uint32_t found = TDB_NO_NAME;
    for (uint32_t number = 0; number < plan->ledger->configs.count; number++) {
        const tdb_trial *trial = tdb_ledger_trial(plan->ledger, number);
        if (tdb_trial_is_ok(trial) && trial->ns < limit_ns && !tdb_find_leader(plan, number)) {
            found = number;
            limit_ns = trial->ns;
        }
    }
    return found;
}

void tdb_choose_leaders(tdb_plan *plan) {
    const uint32_t best = tdb_ledger_best(plan->ledger);
    if (!plan->job->retimes || best == TDB_NO_NAME || tdb_ledger_is_confirmed(plan->ledger)) {
        return;
    }
    const double limit_ns = LEADER_RATIO * tdb_ledger_trial(plan->ledger, best)->ns;
    for (uint32_t next = best; next != TDB_NO_NAME && plan->leader_count < TDB_MAX_LEADERS;
         next = next_leader(plan, limit_ns)) {
        plan->leaders[plan->leader_count++] = (tdb_leader){.trial = next};
    }
    if (plan->pick != TDB_NO_NAME && tdb_trial_is_ok(tdb_ledger_trial(plan->ledger, plan->pick)) &&
        tdb_find_leader(plan, plan->pick) == NULL) {
        plan->leaders[plan->leader_count++] = (tdb_leader){.trial = plan->pick};
    }
}

uint32_t tdb_choose_to_verify(const tdb_plan *plan) {
    const uint32_t best = tdb_ledger_best(plan->ledger);
    if (!plan->job->verifies_winners || best == TDB_NO_NAME ||
        tdb_ledger_trial(plan->ledger, best)->verified) {
        return TDB_NO_NAME;
    }
    size_t failed = 0;
    for (uint32_t number = 0; number < plan->ledger->configs.count; number++) {
        const tdb_trial *trial = tdb_ledger_trial(plan->ledger, number);
        failed += trial->timings > 0 && trial->status != TDB_RAN_OK;
    }
    return failed < MAX_FAILED_WINNERS ? best : TDB_NO_NAME;
}

void tdb_leader_note(tdb_leader *leader, const tdb_report *report) {
    leader->outcome = report->outcome;
    if (report->outcome.status != TDB_RAN_OK || report->samples_ns[0] == 0) {
        return;
    }
    memcpy(leader->samples_ns + leader->sample_count, report->samples_ns,
           report->outcome.samples * sizeof(double));
    leader->sample_count += report->outcome.samples;
    tdb_outcome_summarise(&leader->outcome, leader->samples_ns, leader->sample_count);
}
