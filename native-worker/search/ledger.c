/* Keeps the latest outcome of each config of one problem. */
#include "search/ledger.h"

static uint32_t later(uint32_t left, uint32_t right) {
    return left > right ? left : right;
}

tdb_status tdb_ledger_enter(tdb_ledger *ledger, tdb_text config, uint32_t *number,
                            tdb_error *error) {
    TDB_TRY(tdb_names_add(&ledger->configs, config, number, error));
    if (*number == TDB_ITEM_COUNT(tdb_trial, ledger->trials)) {
        tdb_buffer_add(&ledger->trials, &(tdb_trial){0}, sizeof(tdb_trial));
    }
    return tdb_buffer_status(&ledger->trials, error);
}

uint32_t tdb_ledger_next_round(const tdb_ledger *ledger, uint32_t number) {
    return later(ledger->base_round, tdb_ledger_trial(ledger, number)->round) + 1;
}

void tdb_ledger_note(tdb_ledger *ledger, uint32_t number, uint32_t round,
                     const tdb_outcome *outcome) {
    tdb_trial *trial = tdb_ledger_trial(ledger, number);
    ledger->last_round = later(ledger->last_round, round);
    if (outcome->status == TDB_RAN_OK && (trial->timings++ == 0 || round < trial->round)) {
        trial->first_ns = outcome->median_ns;
    }
    if (round >= trial->round) {
        trial->round = round;
        trial->is_filled = false;
        trial->status = outcome->status;
        trial->verified = outcome->verified;
        trial->ns = outcome->median_ns;
        trial->spread = outcome->spread;
        trial->samples = outcome->samples;
    }
}

void tdb_ledger_note_foreign(tdb_ledger *ledger, uint32_t round) {
    const uint32_t last = later(ledger->last_round, round);
    tdb_ledger_free(ledger);
    *ledger = (tdb_ledger){.base_round = last, .last_round = last};
}

uint32_t tdb_ledger_best(const tdb_ledger *ledger) {
    uint32_t best = TDB_NO_NAME;
    for (uint32_t number = 0; number < ledger->configs.count; number++) {
        const tdb_trial *trial = tdb_ledger_trial(ledger, number);
        if (tdb_trial_is_ok(trial) &&
            (best == TDB_NO_NAME || trial->ns < tdb_ledger_trial(ledger, best)->ns)) {
            best = number;
        }
    }
    return best;
}

bool tdb_ledger_is_confirmed(const tdb_ledger *ledger) {
    const uint32_t best = tdb_ledger_best(ledger);
    return best != TDB_NO_NAME && tdb_ledger_trial(ledger, best)->timings > 1;
}

void tdb_ledger_free(tdb_ledger *ledger) {
    tdb_names_free(&ledger->configs);
    tdb_buffer_free(&ledger->trials);
}
